"""index.html in a real browser: links, Back and reload."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.conform.render import reports

pytestmark = pytest.mark.not_quick

PLACE = """
const rows = [...document.querySelectorAll("#baseline li, .op")];
const first = rows.find((row) => row.checkVisibility() && row.getBoundingClientRect().top > 300);
return [first.textContent, Math.round(first.getBoundingClientRect().top)];
"""


@pytest.fixture
def page(open_page):
    return open_page(reports.large(600), reports.without_failures(reports.large(500)))


def press(page, *keys):
    ActionChains(page.browser).send_keys(*keys).perform()


def pause(page):
    """Wait, as a reader would, until the page has noted where it is."""
    page.wait_until(lambda: page.run("return history.state?.scroll === scrollY"))
    return page.run(PLACE)


def scroll_down_the_list(page, rows):
    def has_enough():
        page.run("scrollTo(0, document.body.scrollHeight)")
        return len(page.ops) > rows + 50

    page.wait_until(has_enough)
    page.run("document.querySelectorAll('.op')[arguments[0]].scrollIntoView()", rows)
    return pause(page)


def test_rows_keep_coming_for_a_reader_who_stays_at_the_end(page):
    page.run("""
        const toEnd = () => scrollTo(0, document.body.scrollHeight);
        new MutationObserver(toEnd).observe(document.body, {childList: true, subtree: true});
        toEnd();
    """)
    page.wait_until(lambda: len(page.ops) == 600)


def test_reload_and_back_keep_the_place_in_a_list(page):
    place = scroll_down_the_list(page, 340)
    page.browser.refresh()
    assert page.run(PLACE) == place
    page.find(".op:nth-child(360)").click()
    assert len(page.texts(".evidence")) == 1
    page.run("scrollBy(0, 700)")
    later = pause(page)
    page.browser.refresh()
    assert page.run(PLACE) == later
    page.browser.back()
    assert page.run(PLACE) == place and page.texts(".evidence") == []
    page.browser.forward()
    assert page.run(PLACE) == later


@pytest.mark.parametrize("width", [1360, 800])
def test_back_from_a_search_returns_to_the_place_before_it(page, width, request):
    size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    request.addfinalizer(
        lambda: page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    )
    place = scroll_down_the_list(page, 340)
    press(page, "/", "op599")
    assert page.ops == ["d23.op599"] and page.is_in_sight(".op")
    page.browser.back()
    assert page.run(PLACE) == place and page.texts("#count") == ["600 of 600 ops"]


def test_the_place_in_the_results_of_a_search_is_kept(page):
    page.search("d1")
    place = scroll_down_the_list(page, 70)
    page.browser.refresh()
    assert page.run(PLACE) == place and page.texts("#count") == ["143 of 600 ops"]


def test_focus_follows_a_baseline_link_and_back_returns_to_it(page):
    page.find("#baseline details:not([open]) summary").click()
    link = page.find("#baseline details:last-child li:nth-child(70) a")
    name = link.text
    page.run("arguments[0].scrollIntoView({block: 'center'})", link)
    place = page.run(PLACE)
    link.send_keys("\n")
    assert page.texts("[aria-expanded=true]") == [name] == [page.focused]
    assert page.is_in_sight("[aria-expanded=true]") and page.is_in_sight(".tabs")
    press(page, Keys.TAB)
    assert page.focused == "build"
    page.browser.refresh()
    page.browser.back()
    assert page.run(PLACE) == place and page.focused == name


def test_a_link_far_into_a_list_skips_the_rows_before_it(open_page):
    page = open_page(reports.large(600))
    page.browser.get(f"{page.address}#op=d23.op599")
    assert len(page.ops) == 100 and page.is_in_sight("[aria-expanded=true]")
    place = pause(page)
    page.browser.refresh()
    assert page.run(PLACE) == place
    for _ in range(5):
        page.find("#earlier").send_keys("\n")
    assert len(set(page.ops)) == len(page.ops) == 600 and page.ops[0] == "d0.op0"
    assert not page.find("#earlier").is_displayed()


def test_the_case_is_in_the_address_and_outlasts_the_tab(open_page):
    page = open_page(reports.lowerings())
    page.browser.get(f"{page.address}#op=belt.turn")
    page.find(".cases label:nth-of-type(2)").click()
    press(page, Keys.DOWN)
    address = page.browser.current_url
    assert address.endswith("#op=belt.turn&tab=lower&case=3")
    for tab in ("print", "codegen"):
        page.find(f".tabs [value={tab}]").click()
    assert page.texts(".input") == ["form 3\n"]
    page.browser.get("about:blank")
    page.browser.get(address)
    assert page.texts(".input") == ["form 3\n"]
    for wrong in ("4", "-1", "x"):
        page.browser.get(address.replace("case=3", f"case={wrong}"))
        assert page.texts(".input") == ["form 1\n"]
