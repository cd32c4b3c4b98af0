import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from werkzeug import Request, Response

from seealso.deploy.stack import open_stack
from seealso.deploy.status import read_status, write_status
from seealso.local.servers import Server
from seealso.settings.deployment import DeploymentSettings
from tests.support.functions import Front, in_this_process
from tests.support.projects import records, seealso

PAPERS = records(20)


@pytest.fixture
def service(deployed, account):
    """A healthy deployment, and a site whose pages can be replaced."""
    with closing(Front(account, in_this_process(account))) as front, closing(Server()) as site:
        tag = f'<script src="{front.address}/widget.js"></script>'
        good, pages = f'<meta name="citation_title" content="A paper">{tag}', {}
        site.serve(Request.application(lambda request: pages.get(request.path) or Response(good)))
        deployed.deploy({"a": PAPERS}, origins={"a": site.origin()})
        sns = account.client("sns")
        sns.subscribe(TopicArn=sns.create_topic(Name="alarms")["TopicArn"], Protocol="email", Endpoint="me@example.org")
        yield SimpleNamespace(front=front, site=site, pages=pages, good=good, tag=tag)


def test_a_healthy_deployment_passes_and_the_checks_store_nothing(service, account):
    report = seealso("doctor").stdout
    assert {line.split()[0] for line in report.splitlines()} == {"ok"}
    for sign in ("bypass CloudFront", "last good build", "me@example.org", "API answers a's pages", "19 of 20"):
        assert sign in report
    assert account.dynamodb.scan(TableName=account.storage.table)["Count"] == 0


def test_the_share_of_pages_that_find_their_list(service):
    for paper in PAPERS[:3]:
        service.pages[f"/items/{paper['id']}"] = Response(status=404)
    for paper in PAPERS[3:5]:
        service.pages[f"/items/{paper['id']}"] = Response(status=302, headers={"Location": "/moved"})
    report = seealso("doctor", fails=True).stdout
    assert "14 of 20 sampled pages find their list (70%); 1 have nothing related" in report
    assert report.count("answers HTTP 404") == report.count("has no such paper") == 1


def test_each_fault_of_an_item_page_gets_its_fix(service):
    path = f"/items/{PAPERS[0]['id']}"
    url, doctor = service.site.origin() + path, ("doctor", "--address", service.front.address)
    assert "finds its list on a" in seealso(*doctor, url).stdout
    for response, fix in [
        (Response(service.good.replace(service.tag, "")), f'Add <script defer="defer" src="{service.front.address}'),
        (Response(service.tag), "citation_title or DC.title"),
        (Response(service.good, headers={"Content-Security-Policy": "default-src 'self'"}), "to its default-src"),
        (Response(service.good.replace("<script", '<script data-site="b"')), "data-site"),
        (Response(status=401), "item is public"),
        (Response(bytes(11 << 20)), "not its file"),
    ]:
        service.pages[path] = response
        assert fix in seealso(*doctor, url, fails=True).stdout
    assert "seealso inspect" in seealso(*doctor, f"{url}-new", fails=True).stdout
    assert "could not be fetched" in seealso(*doctor, "not an address", fails=True).stdout

    with closing(Server()) as mirror:
        mirror.serve(Response(f'{service.good}<link rel="canonical" href="{url}">'))
        assert f"Add {mirror.origin()} to that site's `origins`" in seealso(*doctor, mirror.origin(), fails=True).stdout


def test_each_fault_of_a_deployment_is_reported(service, deployed, account):
    stack = open_stack(DeploymentSettings())
    deployed.deploy({"a": PAPERS[:3], "b": PAPERS[3:6]}, extra='[readings]\nfile = "a.jsonl"\n', fails=True)
    status = read_status(stack.private)
    status.succeeded = datetime.now(UTC) - timedelta(days=3)
    down = "https://down.localhost/oai"
    stack.private.write("state/build.json", json.dumps({"errors": {down: "HTTP 500"}, "failures": {down: 3}}).encode())
    write_status(stack.private, status)
    stack.private.delete(path for path in stack.private.sizes("releases") if path.endswith("cards.table"))
    service.front.cdn.api_faults.status = 502
    account.cloudformation.status = "UPDATE_ROLLBACK_COMPLETE"
    cloudwatch, topic = account.client("cloudwatch"), stack.outputs["AlarmTopic"]
    shape = {"EvaluationPeriods": 1, "ComparisonOperator": "LessThanThreshold", "AlarmActions": [topic]}
    cloudwatch.put_metric_alarm(AlarmName="errors", AlarmDescription="The API is failing. More.", **shape)
    cloudwatch.set_alarm_state(AlarmName="errors", StateValue="ALARM", StateReason="test")

    report = seealso("doctor", "--sample", 0, fails=True).stdout
    for sign in (
        "The stack is UPDATE_ROLLBACK_COMPLETE",
        "no header row",
        "The lists are stale",
        "failed in the last 3 builds: HTTP 500",
        "seealso rollback",
        "differ in the sites b",
        "An alarm is raised: The API is failing.",
        "The API answers HTTP 502",
    ):
        assert sign in report

    service.front.cdn.file_faults.down = True
    assert "manifest.json could not be fetched" in seealso("doctor", fails=True).stdout
