"""COUNTER's list reaches the functions with the release."""

from dataclasses import replace

import pytest

from seealso.api.live import LiveRelease
from seealso.release.manifest import crawlers_path
from seealso.release.stores import BucketStore
from tests.support.service import CHROME

AGENTS = [CHROME, "curl/8.5", "Mozilla/5.0 (compatible; bingbot/2.0)", "Mozilla/5.0 (compatible; Funnelback)"]


@pytest.fixture
def deployed(world, monkeypatch):
    """The stack with a deployment's settings, and nothing read yet."""
    service, public = world.stack.service, BucketStore(world.stack.s3, world.stack.storage.public_bucket)
    monkeypatch.setattr(service, "settings", replace(service.settings, admit_automation=False))
    monkeypatch.setattr(service, "live", LiveRelease(public, service.private))
    return world


def caught(world):
    for agent in AGENTS:
        world.browser(headers={"User-Agent": agent}).view("heat-01")
    return [event.crawler for event in world.stack.events()][-len(AGENTS) :]


def test_the_demo_admits_scripts(world):
    assert caught(world) == [False, False, True, False]


def test_a_release_without_the_list_still_serves_and_a_later_list_is_taken_up(deployed):
    s3 = deployed.stack.s3
    file = {"Bucket": deployed.stack.storage.private_bucket, "Key": crawlers_path(deployed.release.manifest["release"])}
    patterns = s3.get_object(**file)["Body"].read()
    s3.delete_object(**file)
    assert caught(deployed) == [False, True, True, False]

    s3.put_object(**file, Body=patterns)
    deployed.clock.now += 60
    assert caught(deployed) == [False, True, True, True]
