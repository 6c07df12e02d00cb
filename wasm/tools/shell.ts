import { spawn } from "node:child_process";

export class StepFailed extends Error {}

/** Runs a program from the project's root with its output shown. */
export function run(program: string, words: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    spawn(program, words, { stdio: "inherit", env: { ...process.env, ...env } })
      .on("error", reject)
      .on("exit", (code) => (code === 0 ? resolve() : reject(new StepFailed(`${program} ${words[0]} failed`))));
  });
}
