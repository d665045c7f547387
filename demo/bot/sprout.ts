import { ActivityHandler, MessageFactory, type TurnContext } from '@microsoft/agents-hosting';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer, confirmBooking, GREETING, SUGGESTIONS } from './answers.ts';
import { plantCards, workshopForm } from './cards.ts';

/** The pace of a streamed answer, as if a language model were writing it. */
const WORD_MS = 15;
const PART_MS = 60;

async function stream({ streamingResponse }: TurnContext, markdown: string): Promise<void> {
  streamingResponse.setDelayInMs(PART_MS);
  for (const word of markdown.split(/(?<=\s)/)) {
    streamingResponse.queueTextChunk(word);
    await sleep(WORD_MS);
  }
  await streamingResponse.endStream();
}

function respond(context: TurnContext): Promise<unknown> {
  const { text = '', value } = context.activity;
  if (value) return context.sendActivity(confirmBooking(Object(value)));
  if (/\b(workshops?|book)\b/i.test(text))
    return context.sendActivity(MessageFactory.attachment(workshopForm()));
  if (/^\W*((show|see|browse) (me )?(the |your )?)?plants\W*$/i.test(text))
    return context.sendActivity(MessageFactory.carousel(plantCards(), 'These are in the glasshouse now:'));
  return stream(context, answer(text));
}

/** An ordinary Agents SDK bot. Nothing in it is particular to this chat server. */
export function createSprout(): ActivityHandler {
  return new ActivityHandler()
    .onMembersAdded(async (context, next) => {
      // The bot is among the members added, and should not greet itself.
      const { membersAdded = [], recipient } = context.activity;
      if (membersAdded.some(({ id }) => id !== recipient?.id))
        await context.sendActivity(MessageFactory.suggestedActions(SUGGESTIONS, GREETING));
      await next();
    })
    .onMessage(async (context, next) => {
      await respond(context);
      await next();
    });
}
