/** A problem that the host can mend. Its message is one line that names the cause and what to do. */
export class HostError extends Error {
  override readonly name = 'HostError';
}

/** Starting again would only ask Discord the same. */
export class TokenRefused extends HostError {}
