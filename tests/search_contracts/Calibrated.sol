// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Stream {
    struct Flow { address payee; uint256 pace; uint256 left; uint256 since; }

    Flow[] private flows;

    function open(address payee, uint256 feeRate) external payable returns (uint256) {
        flows.push(Flow(payee, feeRate, msg.value, block.timestamp));
        return flows.length - 1;
    }

    function draw(uint256 id) external {
        Flow storage flow = flows[id];
        uint256 due = (block.timestamp - flow.since) * flow.pace;
        due = due < flow.left ? due : flow.left;
        (flow.left, flow.since) = (flow.left - due, block.timestamp);
        pay(flow.payee, due);
    }
}

contract Dated {
    struct Gift { address payee; uint64 cliff; uint256 amount; }

    Gift[] private gifts;

    function give(address payee, uint64 cliff) external payable returns (uint256) {
        gifts.push(Gift(payee, cliff, msg.value));
        return gifts.length - 1;
    }

    function take(uint256 id) external {
        Gift memory gift = gifts[id];
        require(block.timestamp >= gift.cliff && gift.amount > 0, "not due");
        delete gifts[id];
        pay(gift.payee, gift.amount);
    }
}

contract TwoLimits {
    IERC20 private immutable token0;
    IERC20 private immutable token1;
    mapping(address => uint256) public area;

    constructor(IERC20 tokenA, IERC20 tokenB) {
        (token0, token1) = (tokenA, tokenB);
    }

    function join(uint256 max0, uint256 max1) external {
        area[msg.sender] += max0 * max1;
        token0.transferFrom(msg.sender, address(this), max0);
        token1.transferFrom(msg.sender, address(this), max1);
    }
}

contract Names {
    mapping(bytes32 => uint256) private sealedAt;
    mapping(bytes32 => address) public holder;

    function seal(bytes32 promise_) external {
        sealedAt[promise_] = block.timestamp;
    }

    function enrol(string calldata label, uint256 numYears, bytes32 salt) external payable {
        bytes32 node = keccak256(bytes(label));
        uint256 age = block.timestamp - sealedAt[keccak256(abi.encode(node, msg.sender, salt))];
        require(age >= 1 minutes && age <= 1 days, "not sealed");
        require(numYears > 0 && numYears <= 10, "bad term");
        require(msg.value == numYears * 0.03 ether, "wrong fee");
        holder[node] = msg.sender;
    }
}

contract Committee {
    struct Signature { uint8 v; bytes32 r; bytes32 s; }

    address[] private members;

    function rotate(address[] calldata next, Signature[] calldata signatures) external {
        require(signatures.length > 3 && ecrecover(0, signatures[0].v, signatures[0].r, signatures[0].s) == members[0]);
        members = next;
    }
}

contract Rescued is Owned {
    mapping(address => uint256) public held;

    function deposit() external payable {
        held[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external {
        held[msg.sender] -= amount;
        pay(msg.sender, amount);
    }

    function rescue() external onlyOwner {
        pay(owner, address(this).balance);
    }
}

abstract contract Listed is Owned {
    mapping(address => bool) public listed;
    mapping(address => uint256) public held;

    function list(address who) external onlyOwner {
        listed[who] = true;
    }

    function deposit() external payable {
        require(listed[msg.sender], "not listed");
        held[msg.sender] += msg.value;
    }
}

contract LeakyListed is Listed {
    function withdraw() external {
        require(held[msg.sender] > 0, "nothing held");
        pay(msg.sender, held[msg.sender]);
        held[msg.sender] = 0;
    }
}

contract SoundListed is Listed {
    function withdraw() external {
        uint256 amount = held[msg.sender];
        require(amount > 0, "nothing held");
        held[msg.sender] = 0;
        pay(msg.sender, amount);
    }
}

contract SharedTill is Listed {
    function spend(uint256 amount) external {
        require(listed[msg.sender] && amount > 0, "not listed");
        pay(msg.sender, amount);
    }
}

/// A fee in parts of 1e18, whose cap must be raised first.
contract Tolled {
    address private immutable owner = msg.sender;
    uint256 private most;
    uint256 private toll;
    mapping(address => uint256) public credit;

    function setMaxFee(uint256 most_) external {
        most = most_;
    }

    function setFee(uint256 toll_) external {
        require(toll_ <= most);
        toll = toll_;
    }

    function deposit() external payable {
        uint256 fee = msg.value * toll / 1e18;
        credit[msg.sender] += msg.value - fee;
        payable(owner).transfer(fee);
    }

    function withdraw() external {
        uint256 due = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(due);
    }
}

/// The same in basis points, with no cap.
contract TolledInPoints {
    address private immutable owner = msg.sender;
    uint256 private toll;
    mapping(address => uint256) public credit;

    function setFee(uint256 toll_) external {
        toll = toll_;
    }

    function deposit() external payable {
        uint256 fee = msg.value * toll / 10_000;
        credit[msg.sender] += msg.value - fee;
        payable(owner).transfer(fee);
    }

    function withdraw() external {
        uint256 due = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(due);
    }
}

/// A deposit opens after a week of blocks.
contract BlockLocked {
    mapping(address => uint256) private credit;
    mapping(address => uint256) private opensAt;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
        opensAt[msg.sender] = block.number + 50_400;
    }

    function withdraw() external {
        uint256 due = credit[msg.sender];
        require(due > 0 && block.number >= opensAt[msg.sender]);
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(due);
    }
}
