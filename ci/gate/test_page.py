"""index.html in headless Chromium. `ci/gate/test-page` runs this."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</script></td><img src=x onerror='window.ran=1'><script>window.ran=1</script>\" '&amp; {{ 7*7 }}"
KEY = "-----BEGIN RSA PRIVATE KEY-----\nc2VjcmV0\n-----END RSA PRIVATE KEY-----"
TOPOLOGY = [{"name": "top", "runs": ["master"]}, {"name": "web", "runs": ["minion"], "masters": ["top"]}]


def result(scenario, salt, verdict, **more):
    rerun = f"salt-assay run {scenario} --salt {salt}"
    given = {"scenario": scenario, "salt": salt, "verdict": verdict, "rerun": rerun, "python": "3.10"}
    return given | {"rule": f"The rule of {scenario}.", "topology": TOPOLOGY} | more


RESULTS = [
    result(
        "keys::mended",
        "3006.9",
        "known",
        bug="Keys vanish (Salt #67903)",
        detail="- right, + seen\n- keys: 2\n+ keys: 0",
        evidence="3006.9/keys.mended",
        relaxed_pins=["pyzmq 25.1.2"],
    ),
    result("keys::mended", "3006.10", "pass"),
    result("keys::mended", "3008.6", "pass"),
    result("keys::steady", "3006.9", "pass"),
    result("keys::steady", "3008.6", "pass"),
    result("mine::broken", "3006.9", "pass"),
    result("mine::broken", "3006.10", "pass"),
    result("mine::broken", "3008.6", "fail", detail="no answer"),
]
LOGS = {
    "3006.9/keys.mended/transcript.txt": "root@top$ salt-key -D",
    "3006.9/keys.mended/top/var/log/salt/master": "[ERROR] the master's complaint",
}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page of some results, and fails the test if that page errs or fetches anything."""
    page, complaints = browser.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))

    def show(results=RESULTS, files=LOGS, **header):
        for name, text in (
            files | {"results.json": json.dumps({"format": 1, "results": results} | header)}
        ).items():
            (tmp_path / "run" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "run" / name).write_text(text)
        subprocess.run(
            ["salt-assay", "report", "run", "--out", "made"], cwd=tmp_path, stdout=subprocess.DEVNULL
        )
        alone = shutil.move(tmp_path / "made/index.html", tmp_path / "index.html")
        page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
        page.goto(alone.as_uri())
        return page

    yield show
    page.close()
    assert complaints == []


def scenarios(page):
    return page.locator("#matrix tr[data-scenario]:visible").evaluate_all(
        "rows => rows.map(it => it.dataset.scenario)"
    )


def cells(page, scenario):
    return page.locator(f'#matrix tr[data-scenario="{scenario}"] td:visible')


def test_releases_stand_by_line_and_every_cell_has_a_symbol(show):
    page = show()
    expect(page.locator("#matrix th[scope=colgroup]")).to_have_text(["3006", "3008"])
    expect(page.locator("#matrix th[data-release]")).to_have_text(["3006.9", "3006.10", "3008.6"])
    expect(cells(page, "keys::mended")).to_have_text(["!", "✓", "✓"])
    expect(cells(page, "mine::broken")).to_have_text(["✓", "✓", "✕"])


@pytest.mark.parametrize(
    ("label", "choice", "left"),
    [
        ("Search", "STEADY", ["keys::steady"]),
        ("Search", "67903", ["keys::mended"]),
        ("Search", "no such thing", []),
        ("Suite", "keys", ["keys::mended", "keys::steady"]),
        ("Verdict", "fail", ["mine::broken"]),
        ("Verdict", "not run", ["keys::steady"]),
    ],
)
def test_a_filter_leaves_what_matches_also_after_a_reload(show, label, choice, left):
    page = show()
    field = page.locator("#filters").get_by_label(label)
    (field.fill if label == "Search" else field.select_option)(choice)
    assert scenarios(page) == left
    page.reload()
    assert scenarios(page) == left


def test_two_releases_show_what_an_upgrade_fixes_and_breaks(show):
    page = show()
    page.select_option("[name=from]", "3006.9")
    page.select_option("[name=to]", "3008.6")
    expect(page.locator("#status")).to_have_text("Going from 3006.9 to 3008.6 fixes 1, breaks 1.")
    assert scenarios(page) == ["keys::mended", "mine::broken"]
    expect(cells(page, "keys::mended")).to_have_text(["!", "✓"])
    expect(page.locator("[data-change=breaks]")).to_have_attribute("data-scenario", "mine::broken")


def test_an_upgrade_from_a_known_bug_to_an_unlisted_one_is_a_change(show):
    page = show([result("a", "3006.9", "known", bug="old"), result("a", "3008.6", "fail")])
    page.select_option("[name=from]", "3006.9")
    page.select_option("[name=to]", "3008.6")
    expect(page.locator("#status")).to_contain_text("shows another bug in 1")


def test_a_run_of_mixed_releases_alone_still_has_a_matrix(show):
    expect(cells(show([result("a", "3008.6+minion=3006.9", "fail")]), "a")).to_have_text(["✕"])


def test_a_cell_opens_all_that_is_known_of_it(show):
    page = show()
    cells(page, "keys::mended").first.click()
    details = page.get_by_role("dialog")
    for text in [
        "The rule of keys::mended.",
        "+ keys: 0",
        "salt-assay run keys::mended --salt 3006.9",
        "root@top$ salt-key -D",
        "the master's complaint",
        "pyzmq 25.1.2",
    ]:
        expect(details).to_contain_text(text)
    expect(details.get_by_role("link")).to_have_attribute(
        "href", "https://github.com/saltstack/salt/issues/67903"
    )
    expect(details.get_by_role("img")).to_have_accessible_name("top (master); web (minion) below top")


def test_what_was_not_run_says_so(show):
    page = show(complete=False)
    expect(page.get_by_role("alert")).to_contain_text("Incomplete")
    expect(cells(page, "keys::steady").nth(1)).to_have_accessible_name("not run")
    cells(page, "keys::steady").nth(1).click()
    expect(page.get_by_role("dialog")).to_contain_text("was not run")


def test_the_keyboard_reaches_opens_and_closes_a_cell(show):
    page = show()
    page.focus("[name=to]")
    for key in ["Tab", "ArrowDown", "ArrowDown", "End", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#details-title")).to_contain_text("fail mine::broken on 3008.6")
    page.keyboard.press("Escape")
    expect(cells(page, "mine::broken").last).to_be_focused()


def test_the_theme_follows_the_system_until_it_is_switched(show):
    page = show()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_pairs_stand_by_master_and_minion(show):
    refused = result("pair::works", "3008.6+minion=3006.9", "skip", detail="set minimum_auth_version")
    page = show(
        [
            result("pair::works", "3008.6", "pass"),
            refused,
            result("pair::works", "3006.9+minion=3008.6", "fail"),
        ]
    )
    expect(page.locator("#pairings td")).to_have_text(["·", "✕", "–", "✓"])  # noqa: RUF001
    page.locator("#pairings td").nth(2).click()
    expect(page.get_by_role("dialog")).to_contain_text("set minimum_auth_version")


def test_hostile_text_stays_text_and_keys_stay_out(show):
    texts = {name: f"{HOSTILE}\n{KEY}" for name in ["rule", "bug", "detail", "rerun", "base"]}
    topology = [{"name": HOSTILE, "runs": [HOSTILE]}]
    hostile = result(f"{HOSTILE}::{HOSTILE}", HOSTILE, "fail", evidence="a/b", topology=topology) | texts
    page = show([hostile], {"a/b/transcript.txt": f"{HOSTILE}\n{KEY}"})
    page.click("#matrix td")

    expect(page.locator("#details details pre")).to_contain_text(HOSTILE)
    expect(page.locator("#matrix th[data-release]")).to_have_text(HOSTILE)
    expect(page.locator("#matrix th[scope=row] b")).to_have_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None
    assert "c2VjcmV0" not in page.content()


def test_a_narrow_page_does_not_scroll_sideways(show):
    page = show()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_200_scenarios_on_70_releases_can_be_searched_and_opened(show):
    page = show(
        [result(f"s{row % 8}::n{row}_", f"3006.{it}", "pass") for row in range(200) for it in range(70)]
    )
    assert page.locator("#matrix td").count() == 14_000
    page.get_by_label("Search").fill("n199_")
    assert scenarios(page) == ["s7::n199_"]
    cells(page, "s7::n199_").last.click()
    expect(page.locator("#details-title")).to_contain_text("s7::n199_ on 3006.69")


def test_a_series_is_plotted_with_its_verdict(show):
    def series(measure, values, keeps_growing):
        about = {"daemon": "web/minion", "measure": measure, "warm_up": 2}
        return about | {"values": values, "keeps_growing": keeps_growing}

    measured = [series("descriptors", list(range(20, 28)), True), series(HOSTILE, [4] * 8, False)]
    page = show([result("leaks::beacons", "3006.9", "fail", series=measured)], files={})
    page.locator("td[data-verdict=fail]").click()
    grows = page.get_by_role("img", name="web/minion, descriptors: keeps growing, from 22 to 27")
    points = grows.locator("polyline").get_attribute("points").split()
    heights = [float(point.split(",")[1]) for point in points]
    assert len(set(heights)) == 8 and heights == sorted(heights, reverse=True)
    expect(page.locator(".plot:not(.grows)")).to_contain_text(f"{HOSTILE}: steady")


def comparison(show, old, new):
    """The page of an apply that wrote these two texts, and ran its states in another order."""

    def applied(salt, verdict, content, order, **more):
        states = [{"kind": "state", "name": name, "fields": [["result", "succeeded"]]} for name in order]
        file = {"kind": "file", "name": f"/etc/{HOSTILE}", "fields": [["content", content]]}
        step = {"of": "step 1", "output": "", "effects": {"facts": [*states, file]}} | more
        return result("mine", salt, verdict, outputs=[step])

    results = [
        applied("3006.30", "pass", old, "ab"),
        applied("3008.6", "fail", new, "ba", unmet="no failure"),
    ]
    releases, judged = ["3006.30", "3008.6"], {"allow_fixes": False}
    return show(
        results, {}, asked={"scenarios": ["mine"], "releases": releases, "flags": "", "compare": judged}
    )


def test_a_comparison_has_each_release_in_a_column_of_its_own(show):
    page = comparison(show, "same\nold\n", f"same\n{HOSTILE}\nadded\n")
    expect(page.locator(".sides th")).to_have_text(["3006.30", "3008.6"])
    expect(page.locator(".sides td:first-child")).to_have_text(["content:", "same", "old", ""])
    expect(page.locator(".sides td:last-child ins")).to_have_text([HOSTILE, "added"])
    expect(page.locator(".sides caption")).to_have_text(f"file /etc/{HOSTILE}")
    expect(page.get_by_text("step 1 failed on 3008.6: expected no failure")).to_be_visible()
    expect(page.locator(".notes")).to_contain_text("another order")
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("width", [360, 1280])
def test_the_columns_of_a_comparison_fit_the_screen(show, width):
    page = comparison(show, "a" * 500, "b" * 500)
    page.set_viewport_size({"width": width, "height": 700})
    old, new = (page.locator(f".sides td.{side}").bounding_box() for side in ("del", "ins"))
    assert old["y"] == new["y"]
    assert old["x"] + old["width"] <= new["x"] + 1 < new["x"] + new["width"] <= width
