import pytest

from seealso.publishing.upload import upload_release
from tests.support.aws_account import account  # noqa: F401
from tests.support.report_builds import seealso


def test_links_are_made_listed_and_revoked_by_id_or_address(out):
    def links(*arguments):
        return seealso("report-link", *arguments, "--out", out)

    address = links("create", "a", "--for", "Ayşe Yılmaz").stdout.strip()
    links("create", "--all")
    token = address.split("/")[3]
    assert not any(token in f"{path}{path.read_text()}" for path in (out / "private/reports/links").iterdir())
    listed = [line.split("\t") for line in links("list").stdout.splitlines()]
    assert [(site, holder) for _, site, _, holder in listed] == [("_all", ""), ("a", "Ayşe Yılmaz")]

    assert links("revoke", f"https://cdn.example{address}").exit_code == links("revoke", listed[0][0]).exit_code == 0
    assert not list((out / "private/reports/links").iterdir())
    assert "no such link" in links("revoke", token).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["c"], "The sites are a, b"),
        ([""], "no site named"),
        ([], "either a SITE or --all"),
        (["a", "--all"], "either"),
    ],
)
def test_a_link_needs_one_site_that_exists(out, arguments, message):
    assert message in seealso("report-link", "create", *arguments, "--out", out).stderr
    assert not (out / "private/reports/links").exists()


def test_both_commands_find_the_deployed_stack(account, simulated, tmp_path, monkeypatch):  # noqa: F811
    account.add_stack()
    (tmp_path / "seealso.toml").write_text('[[sites]]\nname = "a"\n')
    monkeypatch.chdir(tmp_path)
    assert "no report for a yet" in seealso("report", "--deployed", "--site", "a", "--out", "report").stderr
    upload_release(simulated, account.s3, account.storage.public_bucket, account.storage.private_bucket)

    assert seealso("report-link", "create", "a").stdout.startswith("https://cdn.example/api/report/")
    assert seealso("report", "--deployed", "--site", "a", "--out", "report").exit_code == 0
    assert (tmp_path / "report/index.html").read_bytes() == (simulated / "private/reports/a/index.html").read_bytes()
    assert not list(tmp_path.glob("report/*.json"))
