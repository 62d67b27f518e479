package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class HoldsTest {
    private static Hints read(String field) {
        String json = "[%s]".formatted(field.replace('\'', '"'));
        JsonPlace place = new JsonPlace(JsonMapper.shared().readTree(json), "fields");
        return new FieldReader(1000, Map.of())
                .messageSection(place)
                .fields()
                .get(0)
                .hints();
    }

    @Test
    void aKindThatIsNotKnownIsAPlainList() {
        String field = "{'name':'v','codec':{'t':'list','of':{'t':'u8'},'maxCount':1},'tickwire':{'holds':'%s'}}";

        assertThat(read(field.formatted("nullable")).holds()).isEqualTo(Holds.NULLABLE);
        assertThat(read(field.formatted("set")).holds()).isEqualTo(Holds.ITEMS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'v','codec':{'t':'u8'},'tickwire':{'holds':'nullable'}} | left out of all but a list
            {'name':'v','codec':{'t':'blob','maxBytes':9},'tickwire':{'holds':'map','maxCount':1,'items':[]}} | item.key
            """)
    void aKindThatDoesNotSuitItsFieldIsRefused(String field, String reason) {
        assertThatThrownBy(() -> read(field))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContainingAll("holds", reason);
    }
}
