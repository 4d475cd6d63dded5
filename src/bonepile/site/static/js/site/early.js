// A classic script in the head, for what must be settled before the page is drawn.

// Whether the browser is too old. These are the newest features that the pages cannot do without.
document.documentElement.toggleAttribute(
  "data-too-old",
  !CSS.supports("selector(:has(a))") ||
    !CSS.supports("color", "color-mix(in srgb, red, red)") ||
    !("timeout" in AbortSignal),
);

// The theme.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  const paint = () => {
    const chosen = root.dataset.themeChoice;
    const isDark = chosen === "dark" || (chosen !== "light" && dark.matches);
    root.dataset.theme = isDark ? "dark" : "light";
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", isDark ? "#121715" : "#f5f0e4");
  };

  try {
    root.dataset.themeChoice = JSON.parse(localStorage["bonepile.settings"]).theme;
  } catch {
    // Nothing is stored yet, so the system decides.
  }
  paint();
  dark.addEventListener("change", paint);
  new MutationObserver(paint).observe(root, { attributeFilter: ["data-theme-choice"] });
}
