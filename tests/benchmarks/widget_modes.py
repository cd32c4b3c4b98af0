"""How long a reader waits for each mode of the widget, in Chromium, and for how many requests.

python -m tests.benchmarks.widget_modes BUILD_FOLDER...

Every request to the service is held for DELAY, as a network would hold it. The release's one set of lists also stands
in for a second scope and a second ranker.
"""

import re
import statistics
import sys
import time
from collections import defaultdict
from contextlib import closing
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright
from werkzeug import Request, Response

from seealso.local.gateway import Gateway
from seealso.local.servers import Server
from seealso.publishing.headers import cache_control, content_type
from seealso.release.manifest import MANIFEST, dump_manifest
from seealso.widget.assets import public_assets
from tests.benchmarks.instant import InstantService
from tests.support.browsers import USER_AGENT, chromium_options

DELAY = 0.03
ROUNDS = 15

# `shown` resolves when the widget next enters the page. A page's own load is no part of the wait.
WATCH = """
const entered = () => new Promise((resolve) => new MutationObserver((changes, observer) => {
  if (!changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.localName === "see-also"))) return;
  observer.disconnect();
  resolve(performance.now());
}).observe(document, { subtree: true, childList: true }));
window.shown = entered().then((now) => now - performance.getEntriesByType("navigation")[0].responseEnd);
window.timed = async (action) => { const start = performance.now(); await action(); return performance.now() - start; };
window.navigate = (url) => timed(() => {
  document.querySelector("[name=citation_abstract_html_url]").content = url;
  return entered();
});
window.press = (selector) => timed(() => new Promise((resolve) => {
  const root = document.querySelector("see-also").shadowRoot;
  new MutationObserver(resolve).observe(root.querySelector("ul"), { childList: true });
  root.querySelector(selector).click();
}));
"""


class Service:
    """The public files and the API on one address, and a host page for any paper on another."""

    def __init__(self, out, cdn, host):
        self.instant, self.requests, self._assets = InstantService(out, host.origin()), [], public_assets()
        self.address, self.host = cdn.origin("cdn.localhost"), host.origin()
        site, sites = self.instant.site, self.instant.manifest["sites"]
        self._real = f"{self.instant.name}/{site['scopes'][0]}/{site['ranker']}"
        lists = site["lists"][self._real.partition("/")[2]]
        site |= {"scopes": ["own", "all"], "ranker": "blend", "experiment": None}
        site["lists"] = dict.fromkeys(["own/blend", "all/blend", "own/terms"], lists)
        for method in ("ab", "interleave"):
            sites[method] = site | {"experiment": {"name": "trial", "method": method, "rankers": ["blend", "terms"]}}
        self._gateway = Gateway(self.instant.service)
        cdn.serve(Request.application(self._answer))
        host.serve(Request.application(self._page))

    def _page(self, request):
        url, site = request.args.get("url"), request.args.get("site", self.instant.name)
        item = f'<meta name="citation_title"><meta name="citation_abstract_html_url" content="{escape(url or "")}">'
        tag = f'<script defer src="{self.address}/widget.js" data-site="{site}"></script>'
        return Response(f"{item if url else ''}{tag}<main data-seealso-shelf></main>", mimetype="text/html")

    def _answer(self, request):
        path = request.path[1:]
        self.requests.append(path)
        time.sleep(DELAY)
        if path.startswith("api/"):
            return self._gateway.answer(request)
        file = self.instant.out / "public" / re.sub(r"(?:[^/]+/){3}(?=\d+\.bin)", f"{self._real}/", path)
        data = dump_manifest(self.instant.manifest) if path == MANIFEST else self._assets.get(path) or file.read_bytes()
        # A small corpus has so few shards that they would all be cached.
        headers = {"Cache-Control": "no-store" if path.endswith(".bin") else cache_control(path)}
        return Response(data, 200, headers | {"Access-Control-Allow-Origin": "*"}, content_type=content_type(path))


def one_reader(page, service, seed):
    """Yield each mode and its milliseconds."""
    papers = service.instant.papers.sample(20, seed=seed)
    service.instant.set_history(papers["key"].to_list())
    urls = papers["url"].to_list()

    def load(**query):
        page.goto(Request.from_values(base_url=service.host, query_string=query).url, wait_until="commit")
        return page.evaluate("shown")

    yield "first page, nothing cached", load(url=urls[1])
    yield "a later page", load(url=urls[2])
    yield "single-page navigation", page.evaluate("url => navigate(url)", urls[3])
    yield "scope switch", page.evaluate("press('[part=scopes] [aria-pressed=false]')")
    yield "A/B test", load(url=urls[4], site="ab")
    yield "interleaved", load(url=urls[5], site="interleave")
    yield None, load(url=urls[6])
    yield "opting in", page.evaluate("press('[part=privacy] button')")
    yield "personal list", load(url=urls[0])
    yield "shelf", load()
    yield "search results", page.evaluate("urls => timed(() => seealso.reorder(urls))", urls)


def measure(out, browser):
    times, requests = defaultdict(list), {}
    with closing(Server()) as cdn, closing(Server()) as host:
        service = Service(out, cdn, host)
        for seed in range(ROUNDS):
            with closing(browser.new_context(user_agent=USER_AGENT)) as context:
                context.add_init_script(WATCH)
                for mode, milliseconds in one_reader(context.new_page(), service, seed):
                    time.sleep(4 * DELAY)  # For the call that logs the view.
                    times[mode].append(milliseconds)
                    requests[mode], service.requests = service.requests, []
    print(f"{service.instant.manifest['papers']:,} papers: median ms, with {1000 * DELAY:.0f} ms on each request")
    for mode in filter(None, times):
        names = ("shard" if path.endswith(".bin") else path for path in requests[mode])
        print(f"  {mode:28}{statistics.median(times[mode]):5.0f}  {', '.join(names)}")


if __name__ == "__main__":
    with sync_playwright() as playwright, closing(playwright.chromium.launch(**chromium_options())) as chromium:
        for folder in sys.argv[1:] or sys.exit(__doc__):
            measure(Path(folder), chromium)
