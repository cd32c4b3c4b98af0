"""The configuration in docs/static-hosting.md, under real nginx."""

import re
import subprocess
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from seealso.catalogue.store import load_catalogue
from seealso.deploy.template import project_folder
from seealso.local.servers import Server
from seealso.mock_repositories.app import repository_app
from tests.support.browsers import program
from tests.support.processes import free_port, listening
from tests.support.projects import records, seealso, write_project
from tests.support.widget import listed, settle, stored_on_device

(DOCUMENTED,) = re.findall(r"```nginx\n(.+?)```", (project_folder() / "docs/static-hosting.md").read_text(), re.DOTALL)
PAPERS = records(24)


@pytest.fixture
def hosting(here):
    port = free_port()
    address = f"http://127.0.0.1:{port}/seealso"

    @contextmanager
    def nginx(locations=DOCUMENTED):
        temporary = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (here / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
            f"types {{ text/html html; application/javascript js; application/json json; }} {temporary} "
            f"server {{ listen 127.0.0.1:{port}; {locations.replace('/srv/seealso', str(here))} }} }}"
        )
        command = [program("nginx", "/usr/sbin/nginx"), "-p", here, "-c", "nginx.conf", "-e", "stderr"]
        with listening(subprocess.Popen(command), port):
            yield

    with closing(Server()) as repository:
        write_project(here, {"main": PAPERS}, origins={"main": repository.origin()})
        seealso("build", "--out", "out")
        repository.serve(repository_app("main", "Main", load_catalogue(here / "out/state").papers, address, {}, 0))
        yield SimpleNamespace(nginx=nginx, address=address, item=f"{repository.origin()}/items/{PAPERS[0]['id']}")


def test_a_reader_gets_a_list_from_files_alone(hosting, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with hosting.nginx():
        page.goto(hosting.item)
        assert set(listed(page)) <= {paper["title"] for paper in PAPERS[1:]}
        settle(page)
    assert not page.get_by_text("Personalise", exact=True).count()
    assert not [url for url in requests if "/api/" in url]
    assert stored_on_device(page) == []


def test_the_doctor_passes_the_documented_configuration(hosting):
    with hosting.nginx():
        report = seealso("doctor", "--address", hosting.address, "--sample", 24).stdout
    assert "This release is static" in report
    assert "23 of 24 sampled pages find their list (96%); 1 have nothing related" in report


def test_the_doctor_names_each_mistake_of_a_host(hosting):
    for locations, advice in [
        (DOCUMENTED.replace("Access-Control-Allow-Origin", "X-Other"), "Access-Control-Allow-Origin: *"),
        (DOCUMENTED.replace("expires 5m;", ""), "max-age=300"),
        (DOCUMENTED.replace("expires 5m;", "expires 1d;"), "max-age=300"),
        (
            DOCUMENTED.replace(
                "expires 1y;", "add_header Content-Encoding gzip; add_header Access-Control-Allow-Origin *;"
            ),
            "no Content-Encoding",
        ),
        (DOCUMENTED.replace("out/public/", "out/"), "copy all of `public/`"),
        (DOCUMENTED + "location /seealso/private/ { alias /srv/seealso/out/private/; }", "Serve `public/` alone"),
    ]:
        with hosting.nginx(locations):
            assert advice in seealso("doctor", "--address", hosting.address, "--sample", 0, fails=True).stdout
