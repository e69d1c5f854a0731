const SECRET_NAME =
  /^(\.env(\.(?!example|sample|template).*)?|\.envrc|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|credentials(\.json)?|secrets?\.(json|ya?ml|toml))$|\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/i;
const SECRET_FOLDER = /(^|[/\\])\.(git|ssh|aws|gnupg|kube)[/\\]/i;

/** Whether a file at this path is of a kind that exists to hold secrets. */
export function isSecretFile(path: string): boolean {
  return SECRET_FOLDER.test(path) || SECRET_NAME.test(path.split(/[/\\]/).at(-1) ?? "");
}
