/** The lessons in teaching order. This much of them is on the first screen. */
export const titles = {
  chance: "Why noise looks more stable as K grows",
  subsampling: "Do the clusters survive losing some samples?",
  sources: "Five reasons why clusters wobble",
  markers: "A stable split that invents its own marker",
  confounding: "Was it the cohort or the platform?",
};

export type LessonName = keyof typeof titles;

export const isLessonName = (name: string): name is LessonName => Object.hasOwn(titles, name);
