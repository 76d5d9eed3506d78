// Reads [{workflow, step, contexts}] and prints what each `if:` gives, by GitHub's own libraries.
// `step` is the index of a step in the first job, or null for the job itself.
import { readFileSync } from "node:fs";
import { Evaluator, Lexer, Parser, data } from "@actions/expressions";
import { truthy } from "@actions/expressions/result";
import {
  NoOperationTraceWriter,
  convertWorkflowTemplate,
  parseWorkflow,
} from "@actions/workflow-parser";

const success = { name: "success", minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(true) };

async function evaluate({ workflow, step, contexts }) {
  const parsed = parseWorkflow({ name: "a.yml", content: workflow }, new NoOperationTraceWriter());
  const template = await convertWorkflowTemplate(parsed.context, parsed.value);
  const errors = parsed.context.errors.getErrors();
  if (errors.length) throw new Error(errors.map((error) => error.message).join("\n"));
  const [job] = template.jobs;
  const { tokens } = new Lexer((step === null ? job : job.steps[step]).if.expression).lex();
  const tree = new Parser(tokens, Object.keys(contexts), [success]).parse();
  const values = JSON.parse(JSON.stringify(contexts), data.reviver);
  return truthy(new Evaluator(tree, values, new Map([["success", success]])).evaluate());
}

console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, "utf8")).map(evaluate))));
