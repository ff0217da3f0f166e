// Starts the system's Chromium: the one named by CHROMIUM, or the one on PATH.
"use strict";

const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

/** @returns {Promise<import("playwright-core").Browser>} */
exports.launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
