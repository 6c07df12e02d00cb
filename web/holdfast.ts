// The script that a course page embeds.
import "./parts.ts";
import "./shell/app.ts";
