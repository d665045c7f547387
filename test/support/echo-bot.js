import { ActivityHandler, CloudAdapter } from '@microsoft/agents-hosting';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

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

/**
 * An ordinary bot on the Agents SDK, with no app id, on loopback. `activities` holds what it was sent.
 * Give `port` to start one again where an earlier one was, and `think` to make it wait before each answer.
 */
export async function startEchoBot(port = 0, think) {
  const adapter = new CloudAdapter();
  const handler = echoHandler(think);
  const activities = [];
  const turns = new Set();

  async function takeTurn(request, response) {
    request.body = await json(request);
    activities.push(structuredClone(request.body));
    // The adapter expects these two methods of Express.
    response.status = (statusCode) => Object.assign(response, { statusCode });
    response.send = (body) => response.end(JSON.stringify(body));
    await adapter.process(request, response, (context) => handler.run(context));
  }

  const server = createServer((request, response) => {
    const turn = takeTurn(request, response)
      .catch(() => response.writeHead(500).end())
      .finally(() => turns.delete(turn));
    turns.add(turn);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    endpoint: `http://127.0.0.1:${server.address().port}/api/messages`,
    activities,
    /** Turns in progress finish first, so that none is delivered twice. */
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      await Promise.all(turns);
      server.closeAllConnections();
      await closed;
    },
  };
}
