<objecttypes>
 <objecttype name="Sign"><property name="lit" type="bool" default="true"/></objecttype>
</objecttypes>
