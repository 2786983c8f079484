pragma solidity ^0.4.24;

contract GiftCards {
    struct Card {
        address recipient;
        uint value;
        bytes32 greeting;
    }

    Card[] public cards;

    event Issued(uint id, address indexed recipient, uint value);
    event Redeemed(uint id);

    function issue(address recipient, bytes32 greeting) external payable {
        _issue(recipient, msg.value, greeting);
    }

    function issueMany(address[] recipients, bytes32 greeting) external payable {
        require(recipients.length > 0 && msg.value % recipients.length == 0);
        for (uint i = 0; i < recipients.length; i++) {
            _issue(recipients[i], msg.value / recipients.length, greeting);
        }
    }

    function _issue(address recipient, uint value, bytes32 greeting) internal {
        require(recipient != address(0) && value >= 1 finney);
        uint id = cards.push(Card(recipient, value, greeting)) - 1;
        emit Issued(id, recipient, value);
    }

    function redeem(uint id) external {
        require(cards[id].recipient == msg.sender);
        uint value = cards[id].value;
        delete cards[id];
        msg.sender.transfer(value);
        emit Redeemed(id);
    }
}
