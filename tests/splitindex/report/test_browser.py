"""The page in Chromium and in Firefox. Without one its tests are skipped, but not if CI is set."""

import re
from pathlib import Path

import pytest

from tests.splitindex.report.awkward import MARKUP
from tests.splitindex.report.browsers import chromium, firefox, reported

PHONE, DESK = 360, 1280


@pytest.fixture(scope="session", params=[chromium, firefox])
def views(request, report, class_report, ledger_report, tmp_path_factory):
    """Each page is shown in a frame, as a headless window cannot be as narrow as a phone."""
    pages = {"few": report, "class": class_report, "ledger": ledger_report}
    frames = "".join(
        f'<iframe name="{name} {width}" width="{width}" height="640" frameborder="0" '
        f'src="{(folder / "index.html").as_uri()}"></iframe>'
        for name, folder in pages.items()
        for width in (PHONE, DESK)
    )
    script = Path(__file__).with_name("inspect.js").read_text("utf-8")
    html = f"<script>{script}</script><body>{frames}"
    return reported(request.param, html, tmp_path_factory.mktemp("browser"))


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it."""
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_page_in_a_browser(views, report):
    """It is one test, so that tests in several processes start each browser once."""
    assert [view["width"] for view in views.values()] == [PHONE, DESK] * 3
    for name, view in views.items():
        assert (view["overflow"], view["fetched"], view["intruders"]) == (0, [], 0), name
        assert view["isTypeset"]
        assert view["scrolled"] > 0
        assert all(view["inReach"]), name
        assert luminance(view["dark"]["ground"]) < 0.05 < 0.9 < luminance(view["light"]["ground"])
        for theme in view["light"], view["dark"]:
            inks = {*theme["inks"], theme["graph"]}
            assert min(contrast(ink, theme["ground"]) for ink in inks) >= 4.5

    panels = len([*(report / "figures").iterdir()])
    for width in PHONE, DESK:
        few = views[f"few {width}"]
        assert few["pictures"] == few["dark"]["inverted"] == [True] * panels
        assert few["light"]["inverted"] == [False] * panels
        assert (set(few["proofsOnScreen"]), set(few["proofsOnPaper"])) == ({False}, {True})
        assert {(f["breaks"], f["hasCaption"]) for f in few["figuresOnPaper"]} == {("avoid", True)}
        assert MARKUP in views[f"class {width}"]["failures"]
        # A long fraction cannot be broken, and scrolls in its own box.
        assert views[f"ledger {width}"]["widestFormula"] < 1.5
