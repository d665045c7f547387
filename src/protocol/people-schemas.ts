import { z } from 'zod';
import { MAX_CONTACT_GROUP_NAME_LENGTH, MAX_GREETING_LENGTH } from '../rules/contact-book.ts';
import { MAX_PRESENCE_LOOKUP } from '../rules/presence.ts';
import { MAX_QUERY_LENGTH } from '../rules/search.ts';
import { count, oneLine, repeatable, switchValue, userId, withLowerCaseKeys } from './fields.ts';
import { MAX_EMAIL_LOOKUP, MAX_PROFILE_BATCH } from './people-wire.ts';

export const MAX_CONTACT_PAGE = 1000;
const STATUSES = ['Online', 'Busy', 'Away', 'Idle', 'Hidden', 'Offline'] as const;

const query = z
  .string()
  .max(MAX_QUERY_LENGTH * 4)
  .default('');
const short = z.string().max(256);

export const ownerParams = z.object({ owner: short });
export const otherParams = z.object({ otherId: userId });
export const groupParams = z.object({ groupId: short });

export const contactsQuery = z.object({
  page_size: count
    .pipe(z.number().min(1))
    .transform((size) => Math.min(size, MAX_CONTACT_PAGE))
    // A client that names no size may not follow pages either.
    .default(MAX_CONTACT_PAGE),
  delta: z.string().optional(),
  $filter: z.string().max(4096).optional(),
});

export const inviteBody = z.object({ mri: userId, greeting: oneLine(MAX_GREETING_LENGTH).nullish() });
export const reportBody = z.object({ reason: oneLine(300).nullish() });
export const blockBody = reportBody.extend({
  delete_contact: switchValue.default(false),
  report_abuse: switchValue.default(false),
});
export const contactGroupBody = z.object({
  name: oneLine(MAX_CONTACT_GROUP_NAME_LENGTH).refine(Boolean, 'Expected a name'),
});

export const statusBody = z.object({
  status: z
    .string('Unsupported presence')
    .transform((given) => STATUSES.find((status) => status.toLowerCase() === given.trim().toLowerCase()))
    .pipe(z.enum(STATUSES, 'Unsupported presence')),
});
export const presenceQuery = withLowerCaseKeys(z.object({ cmri: repeatable(userId, MAX_PRESENCE_LOOKUP) }));
export const watchBody = z.object({ contacts: z.array(z.object({ id: userId })).max(MAX_CONTACT_PAGE) });

const info = z
  .record(z.string().max(64), z.union([short, z.number(), z.boolean(), z.null()]))
  .refine((fields) => Object.keys(fields).length <= 16, 'Expected at most 16 fields');
export const endpointPresenceBody = z.object({ publicInfo: info.default({}), privateInfo: info.default({}) });

export const profilesBody = z.object({ usernames: z.array(short).max(MAX_PROFILE_BATCH) });
export const peopleQuery = withLowerCaseKeys(z.object({ searchstring: query }));
export const agentsQuery = withLowerCaseKeys(z.object({ agentid: short.optional(), q: query }));
export const emailsBody = withLowerCaseKeys(
  z.object({ emails: z.array(z.string().max(320)).min(1).max(MAX_EMAIL_LOOKUP) }),
);
export const searchQuery = z.object({ q: query });

const optionName = z
  .string()
  .trim()
  .regex(/^[\w.:|-]{1,100}$/, 'Expected letters, digits and . : | _ -');
/** The length is checked when it is stored. A value deeper than a setting needs could overflow the stack first. */
const leaf = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const nest = <T extends z.ZodType>(inner: T): z.ZodType =>
  z.union([leaf, z.array(inner), z.record(z.string(), inner)]);
const optionValue = nest(nest(nest(leaf)));

export const optionParams = z.object({ name: optionName });
export const optionsQuery = z.object({
  names: z
    .string()
    .max(4096)
    .transform((list) => list.split(',').map((name) => name.trim()))
    .optional(),
});
export const optionBody = z.object({ value: optionValue });
export const optionsBody = z.object({
  options: z.array(z.object({ name: optionName, value: optionValue })).max(100),
});
