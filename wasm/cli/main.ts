#!/usr/bin/env node
import { version } from "../../package.json";
import { analyses, findAnalysis } from "../src/analyses/registry.ts";
import { InputError } from "../src/errors.ts";
import { fieldsOf, parseOptions } from "../src/options.ts";
import { printable } from "../src/output/summary.ts";
import { readOptions } from "../src/table/options.ts";
import { analyseCommand } from "./analyse.ts";
import { optionsHelp, parseCommandLine, runOptions, withFlagNames } from "./arguments.ts";

function overview(): string {
  const commands = [
    ...analyses.filter(({ hidden }) => !hidden),
    { name: "serve", question: "Opens the page on this machine." },
  ];
  const lines = commands.map(({ name, question }) => `  ${name.padEnd(12)}${question}`).join("\n");
  return `Usage: holdfast COMMAND TABLE [options]\n\n${lines}\n\nSee holdfast COMMAND --help for its options.\n`;
}

async function serveCommand(words: string[], wantsHelp: boolean): Promise<string> {
  const { serve, serveOptions } = await import("./serve.ts");
  if (wantsHelp) return `Usage: holdfast serve [options]\n\n${optionsHelp(serveOptions)}\n`;
  const { options } = parseCommandLine("serve", fieldsOf(serveOptions), words);
  const address = await serve(parseOptions(serveOptions, options));
  return `Holdfast is at ${address}\nTry an example: ${address}#example=golub\nPress Ctrl+C to stop.\n`;
}

async function main([command = "--help", ...words]: string[]): Promise<string> {
  const isHelp = (word: string): boolean => word === "--help" || word === "-h";
  if (isHelp(command) || command === "help") return overview();
  if (command === "--version") return `${version}\n`;
  if (command === "serve") return serveCommand(words, words.some(isHelp));
  const analysis = findAnalysis(command);
  if (!words.some(isHelp)) return analyseCommand(analysis, words);
  const sections = [analysis.options, readOptions, runOptions].map(optionsHelp).filter(Boolean);
  return `${[`Usage: holdfast ${command} TABLE [options]`, analysis.question, ...sections].join("\n\n")}\n`;
}

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on("error", (failure: NodeJS.ErrnoException) => {
  if (failure.code !== "EPIPE") throw failure;
});

try {
  process.stdout.write(await main(process.argv.slice(2)));
} catch (failure) {
  if (!(failure instanceof InputError)) throw failure;
  console.error(`holdfast: ${printable(withFlagNames(failure.message))}`);
  process.exitCode = 2;
}
