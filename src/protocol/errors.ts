import { Refused } from '../rules/failure.ts';

/** The chat service's `errorCode` values. Any other refusal repeats its HTTP status as the code. */
export const WireError = {
  /** The poll was answered without a result; polling again is the remedy. */
  PollAgain: 201,
  NoSubscription: 450,
  NoEndpoint: 729,
  ...Refused,
  Moved: 752,
  SignInRateLimit: 803,
  BadToken: 911,
} as const;

export interface WireErrorBody {
  errorCode: number;
  message: string;
}

/** The sign-in services report errors in this shape. */
export interface SignInErrorBody {
  status: { code: number; text: string };
}
