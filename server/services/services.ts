import { Accounts } from './accounts.ts';
import { BotCourier } from './bot-courier.ts';
import { BotReplies } from './bot-replies.ts';
import type { Context } from './context.ts';
import { Conversations } from './conversations.ts';
import { Endpoints } from './endpoints.ts';
import { EventLog } from './event-log.ts';
import { Guests } from './guests.ts';
import { Housekeeping } from './housekeeping.ts';
import { LongPoll } from './long-poll.ts';
import { Membership } from './membership.ts';
import { MessageEdits } from './message-edits.ts';
import { Messages } from './messages.ts';
import { PasswordSignIn } from './password-sign-in.ts';
import { PushHub } from './push-hub.ts';
import { PushRegistrar } from './push-registrar.ts';
import { PushTickets } from './push-tickets.ts';
import { Sessions } from './sessions.ts';
import { Signer } from './signer.ts';
import { TypingBoard } from './typing-board.ts';

export interface Services {
  accounts: Accounts;
  botReplies: BotReplies;
  conversations: Conversations;
  courier: BotCourier;
  endpoints: Endpoints;
  guests: Guests;
  housekeeping: Housekeeping;
  longPoll: LongPoll;
  messageEdits: MessageEdits;
  messages: Messages;
  passwordSignIn: PasswordSignIn;
  pushHub: PushHub;
  pushRegistrar: PushRegistrar;
  pushTickets: PushTickets;
  sessions: Sessions;
}

export interface ServiceSettings {
  tokenLifetime: number;
  rateLimit: boolean;
}

export async function createServices(context: Context, settings: ServiceSettings): Promise<Services> {
  const signer = await Signer.load(context);
  const sessions = new Sessions(context, signer, settings.tokenLifetime);
  const eventLog = new EventLog(context);
  const typing = new TypingBoard(context);
  const courier = new BotCourier(context);
  const membership = new Membership(context, courier);
  const endpoints = new Endpoints(context, eventLog);
  const messages = new Messages(context, membership, eventLog, typing, courier);
  const pushHub = new PushHub({ context, eventLog, typing });
  return {
    accounts: new Accounts(context, sessions, eventLog),
    botReplies: new BotReplies(context, messages),
    conversations: new Conversations(context, membership, eventLog),
    courier,
    endpoints,
    guests: new Guests(context, sessions),
    housekeeping: new Housekeeping(context),
    longPoll: new LongPoll(context, endpoints, eventLog, typing),
    messageEdits: new MessageEdits(context, eventLog),
    messages,
    passwordSignIn: new PasswordSignIn(context, sessions, settings.rateLimit),
    pushHub,
    pushRegistrar: new PushRegistrar(context, pushHub),
    pushTickets: new PushTickets(context, signer),
    sessions,
  };
}
