"""Opens the pages of --format html in headless Chromium, and uses them as a reader would."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    webdriver = None

SKIPPED = 77
MARKUP = '<img src=x onerror="document.title=1"></svg></script><b>&amp;\'$x$'
SOLVER = Path(__file__).with_name("solver.yaml")
KERNELS = 300


def roofline(*words, **environment):
    return subprocess.run([os.environ["ROOFLINE"], *map(str, words)], check=True, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, **environment}).stdout


def profile():
    """Kernels of two families, whose times run from microseconds to milliseconds in no order."""
    steps = []
    for i in range(KERNELS):
        seconds = 2e-6 * 1.03 ** (i * 7 % KERNELS)
        name = f"void ns::{'sgemm' if i % 10 == 0 else 'softmax'}_{i}<int, tag_{i}_with_a_very_long_template_argument>(float*)"
        steps.append({"kernel": {"name": name, "flops": round(seconds * 1e11 * 1.02 ** i), "read": round(seconds * 1e12),
                                 "l2": round(seconds * 2e12), "counted": True, "profiled": f"{seconds} s",
                                 "measured": {"h100-sxm": f"{seconds} s"}}})
    return {"name": "app", "timing": "device", "profiled-on": "h100-sxm", "steps": steps}


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = scratch.name
        options = webdriver.ChromeOptions()
        # Chromium's sandbox does not start as root, or in most containers. No name resolves, so nothing leaves.
        for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu",
                         "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        (cls.folder / "app.yaml").write_text(json.dumps(profile()))
        cls.profile = roofline("analyze", cls.folder / "app.yaml", "--format", "html")

    def open(self, html, width=1500, scheme="light"):
        page = self.folder / "page.html"
        page.write_text(html)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 1000, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.browser.get(page.as_uri())

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent" and event["params"]["documentURL"].startswith("file:")}
        self.assertEqual(requests, {(self.folder / "page.html").as_uri()})

    def find(self, selector, within=None):
        return (within or self.browser).find_elements(By.CSS_SELECTOR, selector)

    def script(self, source, *arguments):
        return self.browser.execute_script(source, *arguments)

    def wait(self, condition):
        return WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def middle(self, element):
        """Scrolls to it, and waits until that is over: scrolling closes a tooltip."""
        return self.browser.execute_async_script("""
            const [element, done] = arguments;
            element.scrollIntoView({block: "center"});
            requestAnimationFrame(() => requestAnimationFrame(() => {
                const box = element.getBoundingClientRect();
                done({x: box.x + box.width / 2, y: box.y + box.height / 2});
            }));""", element)

    def hover(self, element):
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", **self.middle(element)})

    def tap(self, element):
        for kind, points in ("touchStart", [self.middle(element)]), ("touchEnd", []):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tooltip(self):
        return self.wait(lambda: self.find(".rl-tip")[0].text)

    def table_of_kernels(self):
        return max(self.find(".rl-table"), key=lambda table: self.script("return arguments[0].querySelectorAll('tr').length", table))

    def column(self, table, heading):
        return self.script("""
            const [table, heading] = arguments;
            const column = [...table.querySelectorAll("th")].findIndex((th) => th.textContent === heading);
            return [...table.querySelector("tbody").rows].map((row) => row.cells[column].textContent);""", table, heading)

    def test_every_command_gives_a_page_that_fits_a_phone(self):
        fft = ["fft", "length=4096", "batch=64"]
        for words in (["analyze", *fft, "-d", "t4"], ["compare", *fft, "-d", "t4", "-d", "a100"], ["devices", "h100"],
                      ["compare", *fft, "-d", "t4", "--vary", "batch=1..64"], ["rank", *fft, "-d", "jetson"], ["plot", SOLVER]):
            with self.subTest(words):
                self.open(roofline(*words, "--format", "html"), width=380)
                self.assertTrue(self.find("svg.rl-narrow")[0].is_displayed())
                self.assertFalse(self.find("svg.rl-wide")[0].is_displayed())
                self.assertTrue(self.find("svg.rl-narrow .rl-spots > *"))
                self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 380)

    def test_a_mark_tells_its_details_and_lights_its_row(self):
        self.open(roofline("analyze", SOLVER, "--format", "html"))
        self.hover(self.find("svg.rl-wide circle[data-keys]")[0])
        self.assertEqual(self.tooltip(), "spmv\n5 GFLOP/s in 800 ms, measured\nL1: 0.08 FLOP/byte, 62.5 GB/s")
        self.assertIn("spmv", self.find("tr.rl-lit")[-1].text)
        self.hover(next(row for row in self.find("tr[data-keys]") if row.text.startswith("in_cache")))
        self.wait(lambda: len(self.find("svg.rl-wide .rl-lit")) == 2)  # at L1 and L2

    def test_details_lie_on_gnuplots_marks(self):
        self.open(roofline("plot", SOLVER, "--format", "html"))
        gaps = self.script("""
            const middle = (element) => { const box = element.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; };
            const drawn = [...document.querySelectorAll(".rl-wide .rl-ink g[transform*=scale]")].map(middle);
            return [...document.querySelectorAll(".rl-wide circle[data-keys]")].map(middle)
                .map(([x, y]) => Math.min(...drawn.map(([u, v]) => Math.hypot(u - x, v - y))));""")
        self.assertEqual(len(gaps), 10)
        self.assertLess(max(gaps), 2.5)

    def test_plot_writes_a_page_to_a_file(self):
        self.assertEqual(roofline("plot", SOLVER, "-o", self.folder / "chart.HTML"), "")
        page = (self.folder / "chart.HTML").read_text()
        self.assertEqual(page, roofline("plot", SOLVER, "--format", "html"))
        self.open(page)
        self.assertTrue(self.find("svg.rl-wide circle[data-keys]"))

    def test_a_sweep_is_not_named_after_one_of_its_values(self):
        self.open(roofline("analyze", "llama-3-8b", "-d", "4090", "--vary", "batch=1,8", "--format", "html"))
        self.assertEqual(self.browser.title, "llm model=llama-3-8b on GeForce RTX 4090")

    def test_a_tap_shows_details(self):
        self.open(roofline("plot", SOLVER, "--format", "html"), width=380)
        self.tap(self.find("svg.rl-narrow circle[data-keys]")[-1])
        self.assertIn("in_cache", self.tooltip())

    def test_tables_sort_by_value(self):
        self.open(self.profile)
        table = self.table_of_kernels()
        button = next(button for button in self.find("th button", table) if button.text == "time")
        button.click()
        button.click()
        times = [float(number) * {"us": 1, "ms": 1e3}[unit] for number, unit in map(str.split, self.column(table, "time"))]
        self.assertEqual(len(times), KERNELS)
        self.assertEqual(times, sorted(times))
        self.assertGreater(times[-1], 1e3 * times[0])

    def test_a_filter_finds_full_names_and_their_marks(self):
        self.open(self.profile)
        table = self.table_of_kernels()
        self.find("input", table)[0].send_keys("TAG_27_with")
        self.wait(lambda: len(self.find("tbody tr", table)) == 1)
        self.assertEqual(len(self.find("svg.rl-wide .rl-match")), 2)
        next(button for button in self.find("button", table) if button.text == "Full names").click()
        self.assertIn("void ns::softmax_27<int, tag_27_with_a_very_long_template_argument>(float*)", table.text)

    def test_a_family_narrows_the_kernels(self):
        self.open(self.profile)
        table = self.table_of_kernels()
        family = next(row for row in self.find("tr[data-keys*=' ']") if row.text.startswith("matmul"))
        family.click()
        self.assertEqual(len(self.find("tbody tr", table)), KERNELS // 10)
        family.click()
        self.assertEqual(len(self.find("tbody tr", table)), KERNELS)

    def test_a_comparison_lists_every_kernel_with_its_marks(self):
        self.open(roofline("compare", self.folder / "app.yaml", "-d", "h100-sxm", "-d", "t4", "--format", "html"))
        rows = self.find("tbody tr", self.table_of_kernels())
        self.assertEqual(len(rows), KERNELS)
        self.hover(rows[0])
        self.wait(lambda: len(self.find("svg.rl-wide circle.rl-lit")) == 4)  # two levels on each device

    def test_markup_in_names_stays_text(self):
        (self.folder / "device.yaml").write_text(json.dumps({"name": "d" + MARKUP, "extends": "t4"}))
        steps = [{"kernel": {"name": name, "flops": flops, "read": 1e8}} for name, flops in (("k" + MARKUP, 1e10), ("other", 1e7))]
        (self.folder / "odd.yaml").write_text(json.dumps({"name": "w" + MARKUP, "steps": steps}))
        self.open(roofline("analyze", self.folder / "odd.yaml", "-d", self.folder / "device.yaml", "--format", "html"))
        self.assertEqual(self.browser.title, f"w{MARKUP} on d{MARKUP}")
        self.assertIn("k" + MARKUP, [cell.text for cell in self.find("td")])
        self.assertTrue(any("d<img src=x" in text.text for text in self.find("svg.rl-wide text")))
        self.hover(self.find("svg.rl-wide circle[data-keys]")[0])
        self.assertIn("k" + MARKUP, self.tooltip())
        self.assertEqual((len(self.find("img, td b")), len(self.find("script"))), (0, 1))

    def test_the_policy_stops_any_other_script(self):
        self.open(self.profile.replace("</header>", "</header><script>document.title = 'ran'</script>"))
        self.assertNotEqual(self.browser.title, "ran")
        self.assertIn("Content Security Policy", self.browser.get_log("browser")[0]["message"])

    def test_dark_follows_the_system_and_the_button(self):
        def looks():
            return self.script("""return [getComputedStyle(document.querySelector("figure")).backgroundColor,
                                          getComputedStyle(document.querySelector("svg text")).fill]""")
        self.open(roofline("devices", "t4", "--format", "html"), scheme="dark")
        self.assertEqual(looks(), ["rgb(26, 26, 26)", "rgb(230, 230, 232)"])
        self.find("header button")[0].click()
        self.assertEqual(looks(), ["rgb(255, 255, 255)", "rgb(26, 26, 26)"])

    def test_every_colour_has_a_dark_form(self):
        devices = [f"--device={name}" for name in ("t4", "l4", "a100", "h100", "k40", "v100", "rtx-3090", "rtx-4090")]
        page = self.profile + "".join(roofline(*words, "--format", "html") for words in (
            ["compare", self.folder / "app.yaml", "-d", "h100-sxm", "-d", "t4"], ["analyze", "resnet-18", *devices],
            ["plot", SOLVER, "--roofs", "scalar,one-core"], ["plot", SOLVER, "--chart", "accuracy"],
            ["plot", "spectrum", "--chart", "timeline"], ["devices", SOLVER.with_name("probed.yaml")]))
        self.open(self.profile)
        used = set(re.findall(r"var\((--c\w+),#", page))
        self.assertGreater(len(used), 20)
        self.assertEqual(used - set(re.findall(r"(--c\w+): light-dark", page)), set())

    def test_without_gnuplot_the_page_says_so(self):
        self.open(roofline("analyze", SOLVER, "--format", "html", PATH=str(self.folder)))
        self.assertIn("gnuplot is not installed", self.find(".rl-warning")[0].text)
        self.assertEqual(self.find("svg"), [])
        self.assertIn("spmv", self.find("body")[0].text)

    def test_fragments_share_a_notebook(self):
        fragment = roofline("analyze", SOLVER, "--format", "html-fragment")
        self.open(f"<!DOCTYPE html><meta charset=utf-8><table><tr><td>the notebook's own</table>{fragment}{fragment}")
        self.assertEqual(self.find("[id]"), [])
        self.assertEqual(self.find("td")[0].value_of_css_property("text-align"), "start")
        first, second = self.find(".roofline")
        self.hover(self.find("svg.rl-wide circle[data-keys]", second)[0])
        self.wait(lambda: self.find("tr.rl-lit", second))
        self.assertEqual(self.find(".rl-lit", first), [])


if __name__ == "__main__":
    if not (webdriver and shutil.which("chromedriver") and shutil.which("gnuplot")):
        print("needs python3-selenium, chromium-driver and gnuplot")
        sys.exit(SKIPPED)
    unittest.main()
