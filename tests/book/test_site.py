"""The rendered book, in a real browser."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pandas as pd
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("book")
DEBRIS = re.compile(
    r"Warning:|antiox: \d+ runs| at 0x[0-9a-f]+|it/s\]|/tmp/|site-packages|\bnan\b|np\.float"
)
MODEL = "Bokeh.documents[0].get_model_by_name"


def test_every_page_loads_whole(book, visit):
    pages = [path for path in (book / "html").rglob("*.html") if "_static" not in path.parts]
    assert len(pages) > 25
    for path in pages:
        assert path.stat().st_size < 8_000_000
        page = visit(path)
        links = page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
        for link in (urlparse(link) for link in set(links) if link.startswith("file:")):
            assert Path(url2pathname(link.path)).is_file(), (path, link)
        assert not [link for link in links if "mybinder.org/v2" in link or "colab.research" in link]
        assert page.locator("article img:not([alt]), article img[alt='']").count() == 0
        assert page.locator(".math:not(:has(math)), .katex-error").count() == 0, path
        assert not DEBRIS.findall(" ".join(page.locator(".cell_output").all_text_contents())), path


def test_formulas_solutions_and_glossary_links_are_there(book, visit):
    page = visit(book / "html" / "notebooks" / "supervised_learning.html")
    assert page.locator("math mfrac").count() > 2
    assert page.locator("a[href*='glossary.html#term-XGBoost']").count() == 1
    assert page.locator(".solution.toggle-hidden").count() == 3


def test_nothing_is_wider_than_a_phone(book, visit):
    for name in ("index", "notebooks/validation", "notebooks/umap", "book/guide/command_line"):
        page = visit(book / "html" / f"{name}.html")
        page.set_viewport_size({"width": 375, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name


def test_search_works_from_a_file_and_under_a_sub_path(book, visit):
    class Server(ThreadingHTTPServer):
        request_queue_size = 64  # a page asks for more files at once than the default five

    with Server(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=book)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for root in ((book / "html").as_uri(), f"http://127.0.0.1:{server.server_port}/html"):
            page = visit(f"{root}/search.html?q=quercetin")
            expect(page.locator("#search-results")).to_contain_text("Mechanisms")
            page.wait_for_load_state("networkidle")
        server.shutdown()


def test_the_map_finds_shows_colours_and_saves(book, visit):
    page = visit(book / "html" / "notebooks" / "assets" / "explorer.html")
    expect(page.get_by_text("Phytochemicals")).to_be_visible()
    source = f"{MODEL}('points').data_source"

    search = page.get_by_label("Find a name or SMILES")
    search.fill("OC1=CC=CC=C1")
    expect(page.get_by_text(re.compile(r"^[1-9] selected"))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the selected rows").click()
    assert set(pd.read_csv(download.value.path())["name"]) == {"phenol"}

    search.fill("Lycopene")
    expect(page.get_by_text(re.compile(r"^[1-9] selected"))).to_be_visible()
    x, y = page.evaluate(f"""() => {{
        const view = Bokeh.index.find_one({MODEL}('plot')), source = {source};
        const row = source.selected.indices[0], box = view.el.getBoundingClientRect();
        return [box.x + view.frame.x_scale.compute(source.data.x[row]),
                box.y + view.frame.y_scale.compute(source.data.y[row])];
    }}""")
    page.mouse.move(x, y, steps=3)
    expect(page.locator(".antiox-card img")).to_be_visible()
    expect(page.locator(".antiox-card")).to_contain_text("SOAC")

    page.get_by_label("Colour by").select_option(label="TPSA")
    page.wait_for_function(f"new Set({source}.data.colour).size > 50")

    page.mouse.move(150, 120)
    page.mouse.down()
    page.mouse.move(1000, 500, steps=4)
    page.mouse.up()
    expect(page.get_by_text(re.compile(r"^\d{3} selected"))).to_be_visible()
