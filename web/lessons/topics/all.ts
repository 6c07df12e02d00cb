import type { LessonName } from "../catalogue.ts";
import type { Lesson } from "../lesson.ts";
import { chance } from "./chance.ts";
import { confounding } from "./confounding.ts";
import { markers } from "./markers.ts";
import { sources } from "./sources.ts";
import { subsampling } from "./subsampling.ts";

export const lessons: Record<LessonName, Lesson> = { chance, subsampling, sources, markers, confounding };
