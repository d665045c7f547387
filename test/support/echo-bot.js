import { ActivityHandler, CloudAdapter } from '@microsoft/agents-hosting';
import { startBot } from './sdk-bot.js';

function echoHandler(think) {
  return new ActivityHandler()
    .onMembersAdded(async (context, next) => {
      const { membersAdded, recipient } = context.activity;
      for (const member of membersAdded)
        if (member.id !== recipient.id) await context.sendActivity('Welcome!');
      await next();
    })
    .onMessage(async (context, next) => {
      await think?.();
      await context.sendActivity(`Echo: ${context.activity.text}`);
      await next();
    });
}

/** An Agents SDK bot that greets and echoes. Give `think` to make it wait before each answer. */
export function startEchoBot(port = 0, think) {
  const handler = echoHandler(think);
  return startBot(new CloudAdapter(), (context) => handler.run(context), { port });
}
