package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogReaderTest {
    private static final String SINK = new String(Vectors.file("catalog-kitchen-sink.bin"), UTF_8).replace('"', '\'');

    /** Each row breaks one rule, by replacing the first place where some text occurs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'major':2 | 'major':3 | catalog.protocol.major is 3, but must be 2
            'minor':0 | 'minor':-1 | minor is -1
            'KitchenSink' | '' | app.name is "", but must be a name that is not empty
            'revision':1 | 'revision':2147483648 | revision is 2147483648
            'periodUs':50000 | 'periodUs':0 | periodUs is 0
            'pingHz':4 | 'pingHz':null | pingHz is null
            'clientMessageBytes':1024, | `` | clientMessageBytes is missing
            'resumeGraceMs':60000 | 'resumeGraceMs':-1 | resumeGraceMs is -1
            ['viewer'] | ['ééééééééééééééééé'] | must be at most 32 bytes
            ['viewer'] | ['a','Z'] | sessionKinds[1] is out of order
            ['viewer'] | ['a','a'] | not yet taken
            'Beacon' | 'Buoy' | archetypes[Buoy] repeats
            'Beacon' | 'beacon' | archetypes[Buoy] is out of order
            'idx':1 | 'idx':2 | archetypes[Buoy].idx is 2, but must be 1
            ['signal'] | ['a','b','c','d','e','f','g','h','signal'] | has 9 entries, but must have 0 to 8
            ['cargo','secrets'] | [] | owner.groups has 0 entries
            ['flags','motion2', | ['motion2','flags', | groups[1] is out of order
            'drift' | 'tilt' | fields[strength] is out of order
            'armed' | 'mounted' | fields[lights] is out of order
            {'t':'f16'},'group' | {'t':'bool'},'group' | fields[strength] is out of order
            'fuel' | 'battery' | owner.fields[battery].name is "battery", but must be a name that is not yet taken
            'onEnter':true | 'onEnter':false | fields[channel].group is missing
            'onEnter':true | 'onEnter':true,'group':'signal' | left out of a field with onEnter
            'group':'signal' | 'group':'cargo' | one of the declared groups
            'group':'cargo' | 'onEnter':true | left out of an owner field
            {'name':'loud', | {'name':'loud','group':'a', | left out of an event or command
            {'name':'loud', | {'name':'loud','onEnter':true, | left out of an event or command
            {'t':'u8'} | {'t':'list','of':{'t':'u8'}} | a codec that an archetype's field can have
            {'t':'bool'}}, | {'t':'vel2','bits':8,'quantaDiv':1}}, | a codec that a field can have
            'static' | 'fixed' | must be motion or static
            'static' | 'static','model':'none' | left out of a static position
            'model':'none', | `` | model is missing
            'model':'none' | 'model':'linear' | position.vel is missing
            'model':'linear' | 'model':'none' | left out unless the model is linear
            'vel3' | 'vel2' | the velocity of a pos3
            'pos2' | 'vec2' | a codec that a position can have
            {'t':'u8'} | {'t':''} | not empty
            {'t':'u8'} | {'t':'u8','fixedBytes':1} | left out of u8
            {'t':'u8'} | {'t':'u9'} | given for a codec that is not known
            'fixedBytes':3 | 'fixedBytes':262145 | from 1 to 262144
            'maxBytes':32 | 'maxBytes':262145 | from 1 to 262144
            'n':4 | 'n':0 | fields[serial].codec.n is 0
            'n':6 | 'n':25 | from 1 to 24
            'bits':24 | 'bits':12 | 8, 16, 24 or 32
            'scale':0.5 | 'scale':-1 | above 0
            'scale':0.5 | 'scale':1e999 | a finite number
            'quantaDiv':4 | 'quantaDiv':0 | quantaDiv is 0
            [-40] | [-40,0] | has 2 entries, but must have 1
            [-40] | [88] | above min
            [-40],'max':[88] | [-1e308],'max':[1e308] | by a finite amount
            [-40] | [87.9999999999] | steps this fine
            'maxCount':4 | 'maxCount':256 | from 0 to 255
            'maxCount':4 | 'minCount':5,'maxCount':4 | minCount is 5
            'of':{'t':'pos2' | 'of':{'t':'tickLo' | a codec that a list can have
            'enum':'Stance' | 'enum':'Pose' | a key of enums
            'n':2 | 'n':1 | has 3 names, but the codec holds 2
            {'t':'i16'} | {'t':'i16'},'enum':'Stance' | unless the codec is bits, u8, u16 or varu
            ['Idle','Patrol','Engage'] | [] | must have at least 1
            'Patrol' | 'Idle' | not yet taken
            'enums':{ | 'enums':{'':['a'], | whose name is empty
            'enums':{ | 'enums':{'Stance':['a'], | Duplicate
            'known' | '' | events[Chat].scope
            'idx':17 | 'idx':18 | events[Ping].idx is 18, but must be 17
            'Chat' | 'Talk' | events[Ping] is out of order
            'idx':16,'name':'Chat' | 'idx':0,'name':'EventsLost' | not its shape
            'queued' | 'first' | latest or queued
            'queued' | 'queued','rate':{'perSec':1,'burst':0} | burst is 0
            'Steer' | 'SubscribeRequest' | reserves
            'burst':5 | 'burst':6 | commands[ClientRegion] has the name of a built-in, but not its shape
            'minCount':3 | 'minCount':4 | not its shape
            'ClientRegion' | 'Region' | commands[Region].idx is 0, but must be 16
            'unit':'ratio', | `` | unit is missing
            'ratio','codec':{'t':'unorm' | 'ratio','codec':{'t':'snorm' | a codec that a metric can have
            'unit':'ratio' | 'unit':'ratio','scope':'server' | session, or left out
            'unit':'ratio' | 'unit':'ratio','labels':[] | at least 1
            'app.load' | 'typhon.load' | is not a built-in
            'unit':'ms' | 'unit':'s' | not its shape
            'unit':'ms' | 'unit':'ms','labels':['a'] | not its shape
            ,'labels':['Physics','Ai','Net'] | `` | not its shape
            'idx':9 | 'idx':8 | idx is 8, but must be 9
            [16,16] | [16] | must have 2 to 3
            [16,16] | [16,0] | dims[1] is 0
            [16,16] | [65536,65536] | at most 16777216 cells
            [16,16] | [16,16,16] | origin has 2 entries
            'cell':1024 | 'cell':0 | above 0
            [2,1] | [2,2] | archetypes[1] is 2
            [2,1] | [4] | archetypes[0] is 4
            [2,1]} | [2,1]},{'idx':1,'origin':[-8192,-8192],'cell':1024,'dims':[16,16],'archetypes':[2,1]} | grids[1] repeats
            [2,1]} | [2,1]},{'idx':1,'origin':[-8192,-8192],'cell':1024,'dims':[16,16],'archetypes':[2]} | grids[1] is out of order
            {'protocol' | {protocol | not JSON at line 1
            """)
    void aBrokenRuleIsNamed(String text, String replacement, String cause) {
        ProtocolException fault = catchThrowableOfType(ProtocolException.class, () -> read(text, replacement));

        assertThat(fault).hasMessageContaining(cause);
        assertThat(fault.code()).isEqualTo(CloseCode.MALFORMED);
    }

    @Test
    void unknownKeysSpacingAndTheOrderOfKeysMakeNoDifference() {
        assertThat(read("{'t':'bits','n':6}", " {\n'n' : 6, 'later':[{}], 't':'bits'}"))
                .isEqualTo(Vectors.SINK);
    }

    private static Catalog read(String text, String replacement) {
        int at = SINK.indexOf(text);
        String json = SINK.substring(0, at) + replacement + SINK.substring(at + text.length());
        return CatalogReader.read(json.replace('\'', '"').getBytes(UTF_8));
    }
}
