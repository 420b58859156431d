"""Opens a page in headless Chromium, and prints each element that the page then has.

A line holds an element's tag, its classes and its text. Further arguments are selectors to click.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import unescape

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--dump-dom",
         "--virtual-time-budget=10000", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
# It runs after the page's own script, and puts its description in place of the page.
PROBE = """<script>
(async () => {
  for (const selector of %s) {
    document.querySelector(selector).click();
    await new Promise(resolve => setTimeout(resolve, 100));
  }
  const lines = [...document.body.querySelectorAll(":not(script, noscript)")].map(element =>
    [element.localName, ...element.classList].join(".") + ": " + element.textContent.slice(0, 200));
  lines.push(`${lines.length} elements`);
  document.documentElement.replaceChildren(lines.join("\\n"));
})();
</script>"""

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    page.write_bytes(Path(sys.argv[1]).read_bytes() + (PROBE % json.dumps(sys.argv[2:])).encode())
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    done = subprocess.run([browser, *FLAGS, f"--user-data-dir={folder}/profile", page.as_uri()],
                          env={**os.environ, "HOME": folder}, capture_output=True, timeout=300)
described = done.stdout.decode()
if "<script" in described or done.returncode != 0:
    sys.exit("the page did not work:\n" + done.stderr.decode())
sys.stdout.buffer.write(unescape(described).encode())
