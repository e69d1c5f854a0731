const lockoutTest = `import { recordFailedLogin, isLockedOut } from "../../src/auth/lockout";

test("the account is locked out after too many failed logins", () => {
  for (let attempt = 0; attempt < 5; attempt++) recordFailedLogin(account);
  expect(isLockedOut(account)).toBe(true);
});

test("a locked account is let in again later", () => {
  recordFailedLogin(account);
  expect(isLockedOut(account)).toBe(false);
});
`;

/** A small repository whose tests, examples and docs repeat the words of its source. */
export const SHOP = {
  "src/auth/lockout.ts": `const MOST_ATTEMPTS = 5;

export function recordFailedLogin(account) {
  account.failures += 1;
  if (account.failures >= MOST_ATTEMPTS) account.lockedUntil = Date.now() + 900_000;
}

export function isLockedOut(account) {
  return account.lockedUntil > Date.now();
}
`,
  "src/auth/login.ts": `export function signIn(account, password) {
  if (isLockedOut(account)) throw new Error("isLockedOut");
  if (!verifyHash(password, account.hash)) recordFailedLogin(account);
  return isLockedOut(account) ? undefined : startSession(account);
}
`,
  "src/billing/invoice.py": `class Invoice:
    def total_with_tax(self, rate):
        return sum(line.price * line.quantity for line in self.lines) * (1 + rate)
`,
  "src/billing/refund.py": `def refund(invoice: Invoice, original: Invoice) -> Invoice:
    """Give the customer's money back, as a negative Invoice."""
    gateway.credit(invoice.card, invoice.total_with_tax(original.rate))
`,
  "src/queue/backoff.go": `package queue

// NextDelay doubles the wait after each failed delivery.
func NextDelay(attempt int) time.Duration {
\treturn time.Second << attempt
}
`,
  "src/main/java/com/example/ParcelTracker.java": `public class ParcelTracker {
  public Location locate(String barcode) {
    return carrier.lastScan(barcode).location();
  }
}
`,
  "src/test/java/com/example/ParcelTrackerTest.java": `public class ParcelTrackerTest {
  public void tracksWhereAParcelIs() {
    assertEquals(depot, new ParcelTracker().locate("parcel"));
  }
}
`,
  "test/lockout.test.ts": lockoutTest,
  "examples/refund.py": `# How a customer gets their money back with a refund
refund(Invoice(), Invoice())
`,
  "docs/security.md": `# Security

An account is locked out after too many failed logins. See \`recordFailedLogin\`.
`,
  "docs/releasing.md": `# Releasing

We ship to production on Tuesdays, once the release manager has signed off the staging build.
`,
};
