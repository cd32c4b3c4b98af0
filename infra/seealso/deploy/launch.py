"""From `seealso.toml` to a live release: the stack, then the settings, then a build."""

import logging
from collections.abc import Callable
from pathlib import Path

import boto3

from seealso.deploy.archives import store_archive
from seealso.deploy.codebuild import follow_build, start_build
from seealso.deploy.project import PROJECT, project_files
from seealso.deploy.sam import check_programs, deploy_stack
from seealso.deploy.stack import Stack, find_stack, open_stack
from seealso.errors import UserError
from seealso.publishing.live import manifest_at
from seealso.settings.project import SETTINGS_FILE, load_settings

log = logging.getLogger(__name__)


def launch(
    base: Path, confirm_removal: Callable[[list[str]], object], *, settings_only: bool, force: bool, wait: bool
) -> Stack:
    """Deploy the stack, upload the settings and build. What can be checked is, before anything on AWS changes."""
    settings = load_settings(base / SETTINGS_FILE)
    deployment = settings.deployment
    files = project_files(settings, base)
    if not settings_only:
        check_programs()
    existing = find_stack(deployment)
    if existing and existing.status == "REVIEW_IN_PROGRESS":
        existing = None  # Only a name, left by a first attempt that CloudFormation refused.
    if existing:
        if "BuildProject" not in existing.outputs:
            raise UserError(
                f"A stack {deployment.stack!r} exists, is {existing.status}, and is not a working seealso. "
                "Wait for it, delete it, or set another `stack` under [deployment]."
            )
        live = manifest_at(existing.destination)
        if live and (removed := set(live["sites"]) - {site.name for site in settings.sites}):
            confirm_removal(sorted(removed))
    if not settings_only:
        deploy_stack(deployment, deployment.region or boto3.Session().region_name)
    stack = open_stack(deployment)
    store_archive(stack.private, PROJECT, files)
    if not deployment.email:
        log.warning("Nobody gets the alarms. Set `email` under [deployment].")
    elif not existing:
        log.info("AWS has written to %s. Follow the link in that message to get the alarms.", deployment.email)
    if deployment.domain:
        log.info("%s needs a CNAME record for %s.", deployment.domain, stack.outputs["CdnHost"])
    build = start_build(stack, force=force)
    if wait:
        follow_build(stack, build)
    return stack


def script_tag(address: str) -> str:
    return f'<script defer="defer" src="{address}/widget.js"></script>'
