/** Light or dark: the system's, until the user chooses. @import {Theme} from "../map/types.js" */

const system = matchMedia("(prefers-color-scheme: dark)");
/** @type {((theme: Theme) => void)[]} */
const followers = [];

/** @returns {Theme} */
export function theme() {
  return (localStorage.getItem("theme") ?? (system.matches ? "dark" : "light")) === "dark" ? "dark" : "light";
}

function apply() {
  document.documentElement.dataset.theme = theme();
  for (const follower of followers) follower(theme());
}

/** @param {(theme: Theme) => void} follower */
export function followTheme(follower) {
  followers.push(follower);
  follower(theme());
}

export function toggleTheme() {
  localStorage.setItem("theme", theme() === "dark" ? "light" : "dark");
  apply();
}

system.addEventListener("change", apply);
apply();
