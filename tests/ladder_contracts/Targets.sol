// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

contract Vault {
    mapping(address => uint256) public balanceOf;

    function deposit() external payable {
        balanceOf[msg.sender] += msg.value;
    }

    function withdraw() external {
        (bool ok,) = msg.sender.call{value: balanceOf[msg.sender]}("");
        require(ok, "not paid");
        balanceOf[msg.sender] = 0;
    }
}

contract SoundVault {
    mapping(address => uint256) public balanceOf;

    function deposit() external payable {
        balanceOf[msg.sender] += msg.value;
    }

    function withdraw() external {
        uint256 amount = balanceOf[msg.sender];
        balanceOf[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Mortal is SoundVault {
    uint256 public mark = 7;

    function kill() external {
        selfdestruct(payable(msg.sender));
    }
}

contract Lottery is SoundVault {
    function win() external {
        if (block.prevrandao % 4 == 0) payable(msg.sender).transfer(address(this).balance);
    }

    function grab() external returns (uint256) {
        payable(msg.sender).transfer(address(this).balance);
        return block.prevrandao;
    }

    function grabWhileGasIsFree() external {
        require(tx.gasprice == 0, "gas has a price");
        payable(msg.sender).transfer(address(this).balance);
    }
}

interface IToken {
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

library Fees {
    function net(uint256 amount) external pure returns (uint256) {
        return amount - amount / 100;
    }
}

contract Receipt {
    uint256 public answer = 42;
}

/// Anyone can cancel anyone's order, and is paid for it.
contract Desk {
    struct Order {
        address maker;
        uint256 amount;
        uint16[] tags;
    }

    IToken public token;
    Receipt public receipt = new Receipt();
    uint256 private next = 100;
    mapping(uint256 => uint256) public amountOf;

    event Placed(address indexed maker, uint256 id);

    constructor(IToken token_) {
        token = token_;
    }

    function place(Order calldata order) external returns (uint256 id) {
        token.transferFrom(msg.sender, address(this), order.amount);
        amountOf[id = next++] = Fees.net(order.amount);
        emit Placed(order.maker, id);
    }

    function last() external view returns (uint256) {
        return next - 1;
    }

    function open(uint256 id) external view returns (uint256) {
        require(amountOf[id] > 0, "closed");
        return id;
    }

    function cancel(uint256 id) public {
        cancel(id, msg.sender);
    }

    function cancel(uint256 id, address to) public {
        token.transfer(to, amountOf[id]);
        amountOf[id] = 0;
    }
}

/// Folds whatever it is told into one word, so that two runs agree only if every byte of every call did.
contract Recorder {
    bytes32 public digest;
    uint256 private asked;

    event Noted(uint256 indexed first, bytes32 indexed second, uint256 third);

    function note(uint256 first) external returns (uint256, int8) {
        emit Noted(first, bytes32(first * 2), first * 3);
        return (first + 1, -3);
    }

    function pair() external pure returns (uint256, bytes4) {
        return (11, 0xdeadbeef);
    }

    function small() external pure returns (int16) {
        return -2;
    }

    function isCaller(address who) external view returns (bool) {
        return msg.sender == who;
    }

    function count() external returns (uint256) {
        return ++asked;
    }

    function only(address who) external view {
        require(msg.sender == who);
    }

    function same(uint256 a, uint256 b) external pure {
        require(a == b, "not the same");
    }

    function sentBy(address sender, address origin) external {
        require(msg.sender == sender && tx.origin == origin, "another sender");
        asked += 0;
    }

    function ticked(uint256 before) external {
        require(block.timestamp == before + 1, "another time");
        asked += 0;
    }

    function signedBy(address who, bytes32 hash, uint8 v, bytes32 r, bytes32 s, bytes calldata whole) external {
        require(ecrecover(hash, v, r, s) == who && keccak256(whole) == keccak256(abi.encodePacked(r, s, v)));
        asked += 0;
    }

    fallback() external payable {
        digest = keccak256(abi.encode(digest, msg.data, msg.value));
    }
}
