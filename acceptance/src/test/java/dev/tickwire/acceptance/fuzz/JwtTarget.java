package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Refusal;
import dev.tickwire.server.JwtAdmission;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletionException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A token. An input of two parts is a header and claims, which are signed, so that they are read to the end. */
final class JwtTarget implements Target {
    private static final byte[] KEY = new byte[32];
    private static final byte[] HEADER = "{\"alg\":\"HS256\",\"typ\":\"JWT\",\"kid\":\"a\"}".getBytes(UTF_8);
    private static final byte[] CLAIMS = """
            {"iss":"us","aud":["them","game"],"sub":"ada","exp":2000,"nbf":900,"realm":{"roles":["a",1,null]}}""".getBytes(UTF_8);

    private final JwtAdmission admission = JwtAdmission.sharedKey(KEY)
            .issuer("us")
            .audience("game")
            .rolesClaim("realm", "roles")
            .clock(InstantSource.fixed(Instant.ofEpochSecond(1000)))
            .build();

    @Override
    public List<byte[]> seeds() {
        return List.of(Parts.join(List.of(HEADER, CLAIMS)), sign(HEADER, CLAIMS).getBytes(UTF_8));
    }

    @Override
    public boolean accepts(byte[] input) {
        List<byte[]> parts = Parts.split(input);
        String token = parts.size() == 2 ? sign(parts.get(0), parts.get(1)) : new String(input, UTF_8);
        try {
            admission.verify(token).toCompletableFuture().join();
            return true;
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Refusal) return false;
            throw failure;
        }
    }

    private static String sign(byte[] header, byte[] claims) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed = base64.encodeToString(header) + "." + base64.encodeToString(claims);
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
            return signed + "." + base64.encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
