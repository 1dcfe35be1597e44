"""Headless Chromium."""

import os
import shutil

from selenium import webdriver

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1360,1000",
]


def chromium():
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    driver = os.environ.get("CHROMEDRIVER") or shutil.which("chromedriver")
    assert browser and driver, "install chromium and chromedriver, or set CHROMIUM and CHROMEDRIVER"
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS, "--no-sandbox"] if is_root else FLAGS:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))
