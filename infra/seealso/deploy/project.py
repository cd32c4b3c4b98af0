"""Carry `seealso.toml`, and the local files that it names, to the nightly build."""

import os
from pathlib import Path

from seealso.deploy.archives import fetch_archive
from seealso.deploy.stack import Stack
from seealso.errors import UserError
from seealso.settings.explicit import local_files, settings_for
from seealso.settings.project import SETTINGS_FILE, Settings, load_settings

PROJECT = "project.tar"


def project_files(settings: Settings, base: Path) -> dict[str, Path]:
    """List the files to upload, by their paths from the settings' folder, which the build lays out again."""
    names = local_files(settings)
    if (base / settings.ranking.model).is_dir():
        names = [*names, settings.ranking.model]
    for name in names:
        if Path(name).is_absolute() or ".." in Path(name).parts or name.startswith("~"):
            raise UserError(
                f"{name} must be uploaded for the build on AWS. Move or link it into the folder of {SETTINGS_FILE}, "
                "and name it from there."
            )
        if not (base / name).exists():
            raise UserError(f"{SETTINGS_FILE} names {name}, which does not exist.")
    return {os.path.normpath(name): base / name for name in (SETTINGS_FILE, *names)}


def fetch_project(stack: Stack, base: Path) -> Settings:
    if fetch_archive(stack.private, PROJECT, base):
        return load_settings(base / SETTINGS_FILE)
    if source := stack.parameters.get("Source"):
        return settings_for([source])
    raise UserError("The stack has nothing to build from. Run `seealso deploy`, or set its Source parameter.")
