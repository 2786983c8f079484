pragma solidity ^0.4.24;

contract NicknameRegistry {
    address public admin;
    uint public count;
    bytes32 public latest;

    struct Record { address holder; uint since; bytes32 info; }
    mapping (bytes32 => Record) public records;
    uint constant FEE = 20 finney;

    function NicknameRegistry() public { admin = msg.sender; }

    function register(bytes32 nick, bytes32 info) public payable {
        require(msg.value == FEE);
        require(records[nick].holder == 0);
        Record r;
        r.holder = msg.sender;
        r.since = now;
        r.info = info;
        records[nick] = r;
        count++;
        latest = nick;
    }

    function give(bytes32 nick, address to) public {
        require(records[nick].holder == msg.sender && to != 0);
        records[nick].holder = to;
    }

    function sweep() public {
        require(msg.sender == admin);
        admin.transfer(this.balance);
    }
}
