// Texts that hold a secret, and texts that hold none, by family. Each entry makes a new text when it is called.
import {
  Word,
  algorand,
  alnum,
  base58,
  base58check,
  bech32,
  bytes,
  digits,
  hex,
  oneOf,
  stellar,
  ton,
  upper,
  uuid,
  word,
} from './made-up.js';

const lines = (text) => text.trim().split(/\s*\n\s*/);
const password = () =>
  oneOf([
    () => Word() + digits(2) + alnum(2),
    () => word() + digits(3),
    () => `${Word()}#${digits(4)}`,
    () => `${alnum(9)}7k`,
    () => `${word()}_${Word()}9!`,
  ])();
/** Each template has `§` for the secret. Gives [text, secret]. */
const around = (templates, make) =>
  lines(templates).map((template) => (secret = make()) => [template.replace('§', () => secret), secret]);
const bare = (makers) =>
  makers.map((make) => (secret = make()) => [oneOf([secret, `Rotate ${secret} today`, `old: "${secret}",`]), secret]);
const jwt = () =>
  [{ alg: 'HS256' }, { sub: digits(6) }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');

export const SECRETS = {
  'Passwords in code and settings': around(
    `'password' => '§'
    define("DB_PASSWORD", "§");
    $db_pass = '§';
    spring.datasource.password=§
    POSTGRES_PASSWORD: §
    export PGPASSWORD=§
    Server=db;User Id=sa;Pwd=§;
    <Password>§</Password>
    :password => "§"
    props.put("password", "§");
    smtp.login("ada@example.test", "§")
    new NetworkCredential("ada", "§")
    {"user":"ada","pass":"§"}
    password    = "§"
    ALTER ROLE app WITH PASSWORD '§';
    GRANT ALL ON shop.* TO app IDENTIFIED BY '§';
    machine ftp.example.test login ada password §
    val password: String = "§"
    wpa_passphrase=§`,
    password,
  ),
  'Passwords in commands': around(
    `mysql --password § shop
    mysqldump -u root -p§ shop
    mongosh --username ada --password "§"
    curl -u admin:§ localhost
    curl -X POST --user 'admin:§' https://example.test
    wget --http-password=§ example.test
    sshpass -p § ssh ada@example.test
    az login -u ada -p §
    redis-cli -h cache -a §
    sqlcmd -S db -U sa -P '§'
    ldapsearch -x -D cn=admin -w §
    openssl rsa -passin pass:§
    keytool -list -storepass §
    Connect-Server -Password §
    ConvertTo-SecureString "§" -AsPlainText
    smbclient //files/share -U ada%§`,
    password,
  ),
  'Passwords in sentences': around(
    `Your temporary password is §
    The new password for the staging database is §.
    Password has been changed to §
    Log in as admin with password § and change it
    user: ada / password: §
    **Password:** §
    Wi-Fi password - §
    Mot de passe : §
    Votre mot de passe provisoire est §.
    Das Passwort lautet §
    Ihr neues Kennwort: §
    Su contraseña es §
    A senha de acesso é §
    La tua password è §
    Je wachtwoord is §
    Twoje hasło to §
    Ditt lösenord är §
    Salasanasi on §
    Ваш пароль: §
    Geçici şifreniz: §
    Mật khẩu của bạn là §
    Kata sandi Anda adalah §
    كلمة المرور: §
    पासवर्ड: §
    รหัสผ่าน: §
    密码：§
    您的初始密码为§，请及时修改
    仮パスワードは§です
    임시 비밀번호: §`,
    password,
  ),
  'Passwords by their place': around(
    `login: admin / §
    user ada pass §
    Credentials ada:§
    net user ada § /add
    echo "ada:§" | chpasswd
    ./deploy --user ada -p §
    sqlplus ada/§@sales
    find(By.ID, "password").send_keys("§")`,
    () => Word() + Word() + digits(2) + oneOf(['', '!', 'x']),
  ),
  'Named keys': around(
    `https://example.test/feed?api_key=§&page=2
    https://example.test/a?sessionId=§
    https://example.test/a?auth=§
    https://example.test/a?token=§
    DATADOG_KEY=§
    X-Api-Key: §
    vault login --token §
    aws configure set aws_secret_access_key §
    Your API key is §
    Clé API : §
    密钥：§
    "client_secret": "§"`,
    () => oneOf([hex(32), alnum(24), uuid()]),
  ),
  'Keys with a known format': bare([
    ...['ghp', 'npm', 'hf', 'pnu'].map((prefix) => () => `${prefix}_${alnum(36)}`),
    ...['shppa', 'shpat'].map((prefix) => () => `${prefix}_${hex(32)}`),
    ...['dapi', 'SK', 'key-'].map((prefix) => () => prefix + hex(32)),
    ...['pul-', 'sgp_', 'squ_', 'glptt-', 'shippo_live_'].map((prefix) => () => prefix + hex(40)),
    ...['glpat', 'gldt', 'glrt'].map((prefix) => () => `${prefix}-${alnum(20)}`),
    () => `AKIA${upper(16)}`,
    () => `LTAI${alnum(20)}`,
    () => `NRAK-${upper(27)}`,
    () => `${hex(32)}-us${digits(2)}`,
    () => `PMAK-${hex(24)}-${hex(34)}`,
    () => `rubygems_${hex(48)}`,
    () => `pat${alnum(14)}.${hex(64)}`,
    () => `${digits(10)}:AA${alnum(33)}`,
    () => `xkeysib-${hex(64)}-${alnum(16)}`,
    () => `${alnum(3)}8Q~${alnum(10)}.${alnum(23)}`,
    () => `pat-na1-${uuid()}`,
    () => `${jwt()}.${alnum(43)}`,
  ]),
  'Random keys with no name': bare([
    ...[32, 40, 43, 44, 64].map((length) => () => alnum(length)),
    ...['base64', 'base64url'].flatMap((form) => [24, 32].map((length) => () => bytes(length).toString(form))),
  ]),
  'Private keys of wallets': bare([
    () => base58check([0x80], 33),
    () => base58check([4, 0x88, 0xad, 0xe4], 74),
    () => base58(bytes(64)),
    () => bech32('nsec', 32),
    () => stellar('S'),
  ]),
};

const constant = (text) =>
  lines(text).map(
    (line) => () =>
      line
        .replace(/§/g, () => digits(4))
        .replace(/¤/g, word)
        .replace(/¶/g, Word),
  );

export const ORDINARY = {
  'Addresses of wallets and content': [
    ...[[0], [5], [0x1e], [0x41], [6, 161, 159]].map((version) => () => base58check(version, 20)),
    () => bech32('bc', 20, [0]),
    () => bech32('bc', 32, [1], 0x2bc830a3),
    () => bech32('cosmos', 20),
    () => bech32('addr', 57),
    () => `0x${hex(40)}`,
    () => base58(bytes(32)),
    () => base58(Buffer.from([0x12, 0x20, ...bytes(32)])),
    () => stellar('G'),
    () => algorand(),
    ton,
  ].map(
    (make) => () =>
      oneOf(['§', 'Paid to §.', 'https://example.test/token/§', 'https://example.test/?token=§']).replace('§', make()),
  ),
  Links: constant(
    `https://example.test/agenda?sessionId=§
    https://example.test/bill?session_id=§§
    https://example.test/talks?session=¤-§&sid=§
    https://example.test/books?auth=¶
    https://example.test/books?auth=¶%2C+¶&page=2
    https://example.test/swap?token=USDC&baseToken=ETH
    https://example.test/nft?token=§
    https://example.test/recipes?cookie=¤-¤
    https://example.test/courses?credential=¤
    https://example.test/p?code=SUMMER§&key=¤
    https://example.test/help/password-reset/¤-§
    https://example.test/sk-¤-¤-230ml`,
  ),
  Identifiers: [
    uuid,
    () => hex(40),
    () => `sha256:${hex(64)}`,
    () => `0x${hex(64)}`,
    () => `cus_${alnum(14)}`,
    () => `1Z${upper(16)}`,
    () => `DE${digits(20)}`,
    () => `https://example.test/d/${alnum(44)}/edit`,
    () => `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5${alnum(48)}`,
  ],
  'Text about passwords and commands': constant(
    `Forgot your password? Reset it here.
    The password is incorrect.
    Password must be 12-64 characters long
    Password reset requested by ¶§
    Password expires on 2031-03-25
    Password manager for Windows11
    Password last changed: 25/03/2031
    Fix password validation (#§)
    Passwords are hashed with Argon2 or PBKDF2
    Password: required
    Mot de passe oublié ?
    Das Passwort ist abgelaufen.
    Неверный пароль, попробуйте ещё раз
    密码长度至少8位
    mysql -u root -p ¤
    docker run -u 1000:1000 -p 8080:80 ¤
    psql --password --host ¤
    export DB_PASSWORD=$DB_PASSWORD
    Boarding pass: LH§
    Session ID: §`,
  ),
};
