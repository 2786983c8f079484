pragma solidity ^0.4.24;

contract GiftCodes {
    struct Gift { address giver; uint value; uint expires; }

    mapping (bytes32 => Gift) public gifts;

    event Wrapped(bytes32 id, uint value);
    event Opened(bytes32 id, address by);

    function idOf(address giver, bytes32 code) public pure returns (bytes32) {
        return keccak256(abi.encodePacked(giver, keccak256(abi.encodePacked(code))));
    }

    function wrap(bytes32 codeHash) public payable {
        bytes32 id = keccak256(abi.encodePacked(msg.sender, codeHash));
        require(msg.value > 0 && gifts[id].giver == 0);
        gifts[id] = Gift(msg.sender, msg.value, now + 180 days);
        emit Wrapped(id, msg.value);
    }

    function redeem(address giver, bytes32 code) public {
        bytes32 id = idOf(giver, code);
        uint v = gifts[id].value;
        require(v > 0);
        gifts[id].value = 0;
        msg.sender.transfer(v);
        emit Opened(id, msg.sender);
    }

    function takeBack(bytes32 id) public {
        require(gifts[id].giver == msg.sender && now > gifts[id].expires);
        uint v = gifts[id].value;
        gifts[id].value = 0;
        msg.sender.transfer(v);
    }
}
