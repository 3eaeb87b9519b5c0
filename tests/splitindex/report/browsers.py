"""Opening a local page in a headless browser that can reach no host, and reading what it reports.

The page reports by calling `report(value)`, before it has finished loading.
"""

import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

REPORT = """<script>
function report(value) {
  const text = `REPORT:${encodeURIComponent(JSON.stringify(value))}:END`;
  window.dump?.(text);
  document.body.textContent = text;
}
</script>"""
FIREFOX_PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "security.fileuri.strict_origin_policy": False,  # so that a file may look into its frames
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def chromium(profile):
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        _program("chromium", "chromium-browser", "google-chrome", "chrome"),
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
        *("--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files", "--dump-dom"),
        f"--user-data-dir={profile}",
        *(["--no-sandbox"] if is_root else []),
    ]


def firefox(profile):
    lines = (f'user_pref("{key}", {json.dumps(on)});' for key, on in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    program = _program("firefox-esr", "firefox")
    # It ends once it has taken the screenshot.
    return [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--screenshot",
        profile / "shot.png",
    ]


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH")
    return path


def reported(browser, html, folder):
    page, profile = folder / "inspector.html", folder / "profile"
    page.write_text(f'<meta charset="utf-8">{REPORT}{html}', "utf-8")
    profile.mkdir()
    done = subprocess.run(
        [*browser(profile), page.as_uri()],
        env=os.environ | {"HOME": str(folder)},
        capture_output=True,
        check=True,
        timeout=300,
    )
    return json.loads(unquote(re.search(r"REPORT:(%\S*):END", done.stdout.decode())[1]))
