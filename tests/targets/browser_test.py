#!/usr/bin/env python3
"""Opens examples/web in headless Chromium, and compares its digest with Linux's."""

import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 180

# Shows the page in a frame, and posts its text whenever that has changed.
WATCHER = b"""<!doctype html><iframe src="/page"></iframe><script>
let sent = "";
setInterval(() => {
  const text = frames[0].document.getElementById("output")?.innerText;
  if (text && text != sent) fetch("/", { method: "POST", body: sent = text });
}, 100);
</script>"""


def bazel(*arguments: str) -> str:
    command = ["./bazelw", arguments[0], "--noshow_progress", *arguments[1:]]
    return subprocess.check_output(command, cwd=ROOT, text=True)


def serve(page: bytes, texts: queue.Queue[str]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page if self.path == "/page" else WATCHER)

        def do_POST(self) -> None:
            texts.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def shown_by(page: bytes) -> str:
    """The page's text, once it has a digest."""
    texts: queue.Queue[str] = queue.Queue()
    port = serve(page, texts).server_port
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = subprocess.Popen(
            [
                "chromium",
                "--headless",
                "--disable-gpu",
                f"--user-data-dir={profile}",
                # It reaches no host but this test's server.
                "--disable-background-networking",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                # Chromium has no sandbox for root, and will not start without this.
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
                f"http://127.0.0.1:{port}/",
            ],
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        text = ""
        try:
            while "digest" not in text:
                text = texts.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            sys.exit(f"FAILED: the page shows no digest, but {text!r}")
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
    return text


def main() -> None:
    if not shutil.which("chromium"):
        sys.exit("chromium is missing. Install it (Debian: apt-get install chromium).")
    native = bazel("run", "//examples/web:logits")
    bazel("build", "--config=wasm", "//examples/web:page")
    shown = shown_by((ROOT / "bazel-bin/examples/web/index.html").read_bytes())
    print(f"Natively:\n{native}\nIn Chromium:\n{shown}")

    assert " on simd128" in shown
    for op in ("Softmax", "TopK", "Sample"):
        time = re.search(rf"^{op}: ([\d.]+) us", shown, re.MULTILINE)
        assert time and float(time[1]) > 0, f"no time for {op}"
    [digest] = re.findall(r"digest: \w{16}", native)
    assert digest in shown, "the digests differ"


if __name__ == "__main__":
    main()
