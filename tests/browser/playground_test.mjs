// The playground as a student uses it, from a file and with no network. Its parts share one browser.
import "./playground/editing.mjs";
import "./playground/running.mjs";
import "./playground/stages.mjs";
import "./playground/debugging.mjs";
import "./playground/keeping.mjs";
import "./playground/appearance.mjs";
