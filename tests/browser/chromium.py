"""Starting Chromium so that it is the same on every machine: fonts, locale and time zone."""

import os
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

import matplotlib

HOST = "pit.test"  # unlike localhost, not a secure context
CHROMIUM = os.environ.get("PITBOOK_CHROMIUM") or shutil.which("chromium") or "chromium"
# The same browser with no window around its pages. It opens one in a third of the time.
SHELL = os.environ.get("PITBOOK_CHROMIUM") or shutil.which("chromium-headless-shell") or CHROMIUM
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
# A page lives for seconds here, so optimising its code and emulating a GPU never pay.
FLAGS += ["--js-flags=--no-maglev --no-turbofan --single-threaded-gc", "--disable-gpu"]
FLAGS += ["--disable-software-rasterizer", "--in-process-gpu"]
CONTEXT = {"has_touch": True, "locale": "en-US", "timezone_id": "UTC"}

# Matplotlib is installed with the test tools, so that every machine has these fonts.
_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_FONTCONFIG = """<fontconfig>
  <dir>{fonts}</dir>
  <cachedir>{cache}</cachedir>
  <selectfont>
    <acceptfont><glob>*/DejaVu*</glob><glob>*/STIXGeneral*</glob></acceptfont>
    <rejectfont><glob>*.ttf</glob></rejectfont>
  </selectfont>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>
"""


def launch_options(folder):
    """What Playwright starts the browser with. Its font settings are written into `folder`."""
    settings = folder / "fonts.conf"
    text = _FONTCONFIG.format(fonts=escape(str(_FONTS)), cache=escape(str(folder)))
    settings.write_text(text, encoding="utf-8")
    pinned = {"FONTCONFIG_FILE": str(settings), "LC_ALL": "C.UTF-8", "LANGUAGE": "en_US"}
    return {"executable_path": CHROMIUM, "args": FLAGS, "env": os.environ | pinned | {"TZ": "UTC"}}
