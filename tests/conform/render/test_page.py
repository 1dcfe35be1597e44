"""index.html in a real browser. One test drives it, so that Chromium starts once."""

from urllib.parse import unquote

from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.conform.render import reports
from tests.conform.render.browser import chromium


class Page:
    def __init__(self, browser, report, folder):
        reports.write_compared(report, folder)
        self.browser = browser
        # The page must work when it is sent with no other file.
        self.address = (folder / "index.html").rename(folder.with_suffix(".html")).as_uri()
        browser.get(self.address)

    def wait_for(self, selector, texts):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: self.texts(selector) == texts)

    def is_on_screen(self, selector):
        script = "const box = arguments[0].getBoundingClientRect();"
        script += "return box.top >= -1 && box.top < innerHeight && box.right <= innerWidth"
        return self.browser.execute_script(script, self.find(selector))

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
            (reports.small, SMALL_STEPS),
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
    page.find(".tabs [value=lower]").click()
    assert page.texts("dd code") == ["sm_80", "llvm.belt.step"]
    page.find("[name=search]").send_keys("x")
    assert page.ops == []
    page.find("#none button").click()
    assert len(page.ops) == 4


def check_explanations(page):
    assert "compares" in page.find("#introduction").text
    assert {"codegen", "upstream fault"} < {text.strip() for text in page.texts("#legend dt")}
    assert page.find("#legend dd").is_displayed()
    assert "upstream fault 1 op" in page.texts("fieldset label")
    assert page.texts("#baseline h2") == ["1 verdict got worse than in the baseline."]
    page.find("#baseline a").click()
    page.wait_for(".ours mark", ["", "slow"])


def check_the_address(page):
    page.browser.get(f"{page.address}#verdict=fail")
    page.wait_for(".op th", ["belt.shuffle"])
    page.browser.get(f"{page.address}#search=kiln")
    page.wait_for(".op th", ["kiln.fire"])
    page.browser.get(f"{page.address}#verdict=fail&op=belt.stop&tab=parse")
    page.wait_for(".meant mark", [", %b"])
    page.find(".tabs [value=build]").click()
    page.browser.refresh()
    assert page.texts("[aria-expanded=true], [aria-pressed=true]") == ["belt.stop", "build"]
    page.browser.back()
    page.wait_for("[aria-pressed=true]", ["parse"])


def check_copying(page):
    page.find("[aria-label='Copy: command']").send_keys("\n")
    selected = page.browser.execute_script("return getSelection().toString()")
    assert selected == reports.LOSS.reproducer.command
    WebDriverWait(page.browser, 60, 0.05).until(
        lambda _: page.find("[aria-label='Copy: command']").text in ("Copied", "Selected")
    )


def check_lowerings(page):
    for search in ("sm_80", "%253 = call void @llvm.belt.step(i32 %250)"):
        page.browser.get(f"{page.address}#search={search}")
        page.wait_for(".op th", ["belt.advance"])
    Select(page.find(".cases")).select_by_index(1)
    assert page.texts(".input, .llvm") == ["belt.advance 2\n", "call void @llvm.belt.step(i32 2)\n"]


def check_a_phone(page):
    size = {"width": 380, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    page.browser.get(page.address)
    hidden = "const [e] = arguments; return e.scrollHeight - e.clientHeight + e.scrollWidth - e.clientWidth"  # noqa: E501
    assert page.browser.execute_script(hidden, page.find("#charts")) == 0
    page.find("[data-dialect=belt] [data-check=print] .fail").click()
    assert page.ops == ["belt.shuffle"] and page.is_on_screen(".op")
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


SMALL_STEPS = [check_charts, check_evidence, check_filters, check_explanations, check_the_address]
SMALL_STEPS += [check_copying, check_lowerings, check_a_phone]


def check_markup_stays_text(page):
    page.find("figcaption button").click()
    assert page.ops == page.texts("figcaption button") == [reports.HOSTILE_SHOWN]
    assert page.texts(".command") == [reports.HOSTILE_SHOWN]
    assert page.texts("img") == []
    assert page.browser.title == "Conformance: 1 of 1 op fails a check"
    link = page.find(".finding a")
    assert link.get_attribute("download") == 'a "b" <c> #\'.mlir'
    assert reports.HOSTILE_SHOWN in unquote(link.get_property("href"))


def check_rows_come_in_batches(page):
    assert page.texts("#count") == ["2,633 of 2,633 ops"]
    assert len(page.ops) == 100
    page.browser.execute_script("scrollTo(0, document.body.scrollHeight)")
    WebDriverWait(page.browser, 60, 0.05).until(lambda _: len(page.ops) > 100)
    page.find("[name=search]").send_keys("op2632")
    assert page.ops == ["d40.op2632"]
