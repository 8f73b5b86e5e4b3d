import type { SignInPolicy } from '../../identity/sign-in-policy';

/** Who is added at their first sign-in, and as what. Roles and the department go by their codes. */
export interface Newcomers {
  /** A claim's name, or a path such as `realm_access.roles`. */
  roleClaim?: string | undefined;
  /** Each pairs a value of that claim with the role that it gives. */
  roles: readonly { value: string; code: string }[];
  /** For someone to whom the claim gives no role. */
  defaultRole?: string | undefined;
  department?: string | undefined;
}

export interface SingleSignOnSettings {
  issuer: string;
  clientId: string;
  /** A public client has none. */
  clientSecret?: string | undefined;
  redirectUri: string;
  label: string;
  scopes: string;
  isPasswordForRootOnly?: boolean;
  /** Without this, only those who have an account can sign in. */
  newcomers?: Newcomers | undefined;
}

export const policyOf = (settings: SingleSignOnSettings | undefined): SignInPolicy =>
  settings
    ? {
        provider: { issuer: settings.issuer, label: settings.label },
        isPasswordForRootOnly: settings.isPasswordForRootOnly ?? false,
      }
    : {};
