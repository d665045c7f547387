import { ActivityHandler, type TurnContext } from '@microsoft/agents-hosting';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer, GREETING } from './answers.ts';

/** Long enough to see the typing indicator, and too short to feel like a wait. */
const TYPING_MS = 500;

/** The class itself is in `@microsoft/agents-activity`, but a plain object does as well. */
type Activity = Exclude<Parameters<TurnContext['sendActivity']>[0], string>;

async function typeThenSay(context: TurnContext, markdown: string): Promise<void> {
  await context.sendActivity({ type: 'typing' } as Activity);
  await sleep(TYPING_MS);
  await context.sendActivity(markdown);
}

/** An ordinary Agents SDK bot. Nothing in it is particular to this chat server. */
export function createSprout(): ActivityHandler {
  return new ActivityHandler()
    .onMembersAdded(async (context, next) => {
      // The bot is among the members added, and should not greet itself.
      const { membersAdded = [], recipient } = context.activity;
      if (membersAdded.some(({ id }) => id !== recipient?.id)) await context.sendActivity(GREETING);
      await next();
    })
    .onMessage(async (context, next) => {
      await typeThenSay(context, answer(context.activity.text ?? ''));
      await next();
    });
}
