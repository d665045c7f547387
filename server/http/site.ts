import type { IncomingMessage } from 'node:http';

export interface SiteSettings {
  publicUrl?: string;
  allowOrigin: string[];
  demo: boolean;
}

const LOCAL_ORIGIN = /^https?:\/\/(?:(?:[\w-]+\.)*localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/;

/** Where this server is, and which pages may use it. */
export class Site {
  constructor(private readonly settings: SiteSettings) {}

  /** The start of every link in a reply. */
  baseUrl(request: Pick<IncomingMessage, 'headers'>): string {
    return this.settings.publicUrl ?? `http://${request.headers.host}`;
  }

  /** A request with no `Origin` is not a page's, and passes. */
  isOwnOrigin({ headers }: Pick<IncomingMessage, 'headers'>): boolean {
    const { publicUrl } = this.settings;
    const own = [`http://${headers.host}`, `https://${headers.host}`, publicUrl && new URL(publicUrl).origin];
    return headers.origin === undefined || own.includes(headers.origin);
  }

  allows(request: Pick<IncomingMessage, 'headers'>): boolean {
    const { allowOrigin, demo } = this.settings;
    const { origin = '' } = request.headers;
    return (
      this.isOwnOrigin(request) ||
      allowOrigin.includes('*') ||
      allowOrigin.includes(origin) ||
      (demo && LOCAL_ORIGIN.test(origin))
    );
  }
}
