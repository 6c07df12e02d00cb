// The script that a course page embeds.
import "./parts.ts";
import "./lessons/element.ts";
import "./shell/app.ts";
