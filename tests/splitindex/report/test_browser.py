"""The page in a real browser. Without one this is skipped, except where CI is set."""

import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from splitindex.properties.engine.status import Result
from splitindex.report.settings import Settings
from splitindex.report.writing import write_report
from splitindex.theory import ledger
from tests.splitindex.report.awkward import MARKUP

BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--allow-file-access-from-files", "--dump-dom"),
]
WIDTHS = 360, 1280
# Each page is shown in a frame, as a headless window cannot be as narrow as a phone.
INSPECT = """<script>
onload = () => {
  const found = [...document.querySelectorAll("iframe")].map(({contentWindow: view}) => {
    const page = view.document, all = selector => [...page.querySelectorAll(selector)];
    const excess = box => box.scrollWidth - box.clientWidth;
    all("details").forEach(part => part.open = true);
    const addresses = all("[src], link[href]").map(tag => tag.src || tag.href);
    const styles = all("style").map(tag => tag.textContent).join("");
    return {
      width: view.innerWidth,
      overflow: excess(page.documentElement),
      widestFormula: Math.max(...all(".formula").map(box => box.scrollWidth / box.clientWidth)),
      fetched: [...addresses.filter(address => !address.startsWith("data:")),
                ...styles.match(/url\\(|@import/g) ?? []],
      pictures: all("img").map(picture => picture.naturalWidth > 0),
      isTypeset: page.querySelector("math") instanceof view.MathMLElement,
      intruders: all("script, .intruder, math [href]").length + ("ran" in view),
      failures: all(".failure").map(box => box.textContent).join(""),
    };
  });
  document.body.textContent = JSON.stringify(found);
};
</script>"""


@pytest.fixture
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [path, *FLAGS, *["--no-sandbox"] * is_root]


def test_pages_fit_fetch_nothing_and_keep_names_as_text(browser, report, class_report, tmp_path):
    stand_ins = [
        Result(claim.id, claim.reach, statement=claim.summary, formula=claim.statement)
        for claim in ledger.LEDGER.values()
    ]
    write_report(tmp_path / "ledger", stand_ins, {}, Settings(), {})
    frames = "".join(
        f'<iframe width="{width}" src="{(folder / "index.html").as_uri()}"></iframe>'
        for folder in (report, class_report, tmp_path / "ledger")
        for width in WIDTHS
    )
    inspector = tmp_path / "inspector.html"
    inspector.write_text(f'<meta charset="utf-8">{INSPECT}<body>{frames}', "utf-8")
    command = [*browser, f"--user-data-dir={tmp_path / 'profile'}", inspector.as_uri()]
    output = subprocess.run(command, capture_output=True, check=True, timeout=300).stdout.decode()
    views = json.loads(unescape(re.search("<body>(.*)</body>", output, re.DOTALL)[1]))

    assert [view["width"] for view in views] == [*WIDTHS] * 3
    for view in views:
        assert (view["overflow"], view["fetched"], view["intruders"]) == (0, [], 0)
        assert view["isTypeset"]
    for view in views[:2]:
        assert view["pictures"] == [True] * len([*(report / "figures").iterdir()])
    for view in views[2:4]:
        assert MARKUP in view["failures"]
    # A long fraction cannot be broken, and scrolls in its own box.
    assert max(view["widestFormula"] for view in views[4:]) < 1.5
