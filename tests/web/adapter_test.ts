// `djc --dap` under the client with which VS Code's authors test their own debug adapters.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test, type TestContext } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";

const DJC = resolve(process.env.DJC_BUILD ?? "build", "djc");
const GCD = resolve("samples/gcd.dj");
const COUNTDOWN = resolve("samples/countdown.dism");
const THREAD = { threadId: 1 };

async function connect(context: TestContext): Promise<DebugClient> {
  const client = new DebugClient(DJC, "--dap", "dj", { env: {} });
  client.defaultTimeout = 60_000;
  await client.start();
  context.after(() => client.stop());
  return client;
}

/** The client must listen for the stop before the request is sent. */
async function stopAfter(client: DebugClient, request: () => Promise<unknown>, reason: string, line?: number) {
  await Promise.all([client.assertStoppedLocation(reason, { line }), request()]);
}

async function firstScope(client: DebugClient): Promise<number> {
  const { stackFrames } = (await client.stackTraceRequest(THREAD)).body;
  return (await client.scopesRequest({ frameId: stackFrames[0].id })).body.scopes[0].variablesReference;
}

async function variablesInView(client: DebugClient): Promise<string[]> {
  const { variables } = (await client.variablesRequest({ variablesReference: await firstScope(client) })).body;
  return variables.map(({ name, value }) => `${name} = ${value}`);
}

test("a DJ program stops at a breakpoint, goes forward and back, and ends", async (context) => {
  const client = await connect(context);
  await client.hitBreakpoint({ program: GCD, input: "12 18" }, { path: GCD, line: 11 });
  assert.deepEqual(await variablesInView(client), ["a = 0", "b = 6"]);

  const watched = await client.dataBreakpointInfoRequest({ variablesReference: await firstScope(client), name: "b" });
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: watched.body.dataId ?? "" }] });
  await stopAfter(client, () => client.reverseContinueRequest(THREAD), "data breakpoint", 9);
  assert.deepEqual(await variablesInView(client), ["a = 12", "b = 18"]);
  await client.setDataBreakpointsRequest({ breakpoints: [] });
  await stopAfter(client, () => client.stepBackRequest(THREAD), "step", 9);
  await stopAfter(client, () => client.continueRequest(THREAD), "breakpoint", 11);

  await client.setVariableRequest({ variablesReference: await firstScope(client), name: "a", value: "b * 6" });
  await Promise.all([
    client.assertOutput("stdout", "42\n"),
    client.waitForEvent("terminated"),
    client.continueRequest(THREAD),
  ]);
});

test("a DISM program takes its input from the debug console, and can be paused", async (context) => {
  const client = await connect(context);
  const launch = () => Promise.all([client.configurationSequence(), client.launch({ program: COUNTDOWN })]);
  await stopAfter(client, launch, "input", 2);
  await Promise.all([
    client.assertOutput("stdout", "2000000000\n1999999999\n"),
    client.evaluateRequest({ expression: "2000000000", context: "repl" }),
  ]);
  await stopAfter(client, () => client.pauseRequest(THREAD), "pause");
  assert.equal((await variablesInView(client))[2], "r2 = 1");

  const code = await client.disassembleRequest({ memoryReference: "2", instructionCount: 1 });
  assert.match(code.body?.instructions[0].instruction ?? "", /^#Loop: beq 1 0 #Done/);
});

test("a program that is not there fails the launch, with the reason", async (context) => {
  const client = await connect(context);
  await assert.rejects(client.launch({ program: "/no/such.dj" }), /There is no file `\/no\/such.dj`/);
});
