"""index.html in a real browser. One test drives it, so that Chromium starts once."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from selenium.webdriver.support.ui import Select, WebDriverWait

from tdconv.conform.render import write_report
from tests.conform.render import reports
from tests.conform.render.browser import chromium


class Page:
    def __init__(self, browser, report, folder):
        write_report(report, folder)
        self.browser = browser
        browser.get((folder / "index.html").as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    @property
    def ops(self):
        return self.texts(".op th")


def test_page(tmp_path):
    with chromium() as browser:
        for make, steps in [
            (reports.small, [check_charts, check_evidence, check_filters]),
            (reports.hostile, [check_markup_stays_text]),
            (reports.large, [check_rows_come_in_batches]),
        ]:
            page = Page(browser, make(), tmp_path / make.__name__)
            for step in steps:
                step(page)
            # A script error, or a fetch that the page's policy blocked, would be logged.
            assert browser.get_log("browser") == []


def check_charts(page):
    assert page.texts("figcaption button") == ["belt", "kiln"]
    bar = "[data-dialect=belt] [data-check=print]"
    widths = [page.find(f"{bar} .{verdict}").rect["width"] for verdict in ("pass", "fail")]
    assert abs(widths[0] - 2 * widths[1]) <= 2


def check_evidence(page):
    assert page.ops == ["belt.shuffle", "belt.advance", "belt.stop", "kiln.fire"]
    page.find(".op button").send_keys("\n")
    example = reports.SHUFFLE.example
    assert page.texts(".input, .ours, .upstream") == [example.input, example.ours, example.upstream]
    assert page.texts(".ours mark") == ["", "slow"]
    assert page.texts(".upstream mark") == [" ", "fast"]
    page.find(".tabs [value=build]").click()
    assert page.texts(".ours.upstream") == ["an output\n"]
    page.find(".op button").click()
    assert page.texts(".evidence") == []


def check_filters(page):
    page.find("[data-dialect=belt] [data-check=parse] .upstream-fault").click()
    assert page.ops == ["belt.stop"]
    page.browser.refresh()
    assert page.ops == ["belt.stop"]
    page.find("fieldset label").click()
    assert page.ops == ["belt.shuffle", "belt.advance", "belt.stop"]
    Select(page.find("[name=dialect]")).select_by_value("kiln")
    assert page.texts(".upstream")[-1] == "error: too cold\nnote: here"
    Select(page.find("[name=dialect]")).select_by_value("")
    page.find("body").send_keys("/")
    page.browser.switch_to.active_element.send_keys("LLVM step")
    assert page.ops == ["belt.advance"]
    assert page.texts("dd code, .llvm") == [
        "sm_80",
        "llvm.belt.step",
        "call void @llvm.belt.step()\n",
    ]
    page.find("[name=search]").send_keys("x")
    assert page.ops == []
    assert page.find("#none").is_displayed()


def check_markup_stays_text(page):
    page.find("figcaption button").click()
    assert page.ops == page.texts("figcaption button") == [reports.HOSTILE_SHOWN]
    assert page.texts(".command") == [reports.HOSTILE_SHOWN]
    assert page.texts("img") == []
    assert page.browser.title == "Conformance: 1 of 1 op fails a check"
    link = urlparse(page.find(".finding a").get_property("href"))
    assert Path(url2pathname(link.path)).is_file()


def check_rows_come_in_batches(page):
    assert page.texts("#count") == ["2,633 of 2,633 ops"]
    assert len(page.ops) == 100
    page.browser.execute_script("scrollTo(0, document.body.scrollHeight)")
    WebDriverWait(page.browser, 60, 0.05).until(lambda _: len(page.ops) > 100)
    page.find("[name=search]").send_keys("op2632")
    assert page.ops == ["d40.op2632"]
