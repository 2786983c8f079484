// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function balanceOf(address) external view returns (uint256);
}

/// Sound, with settings that only a reckless owner or user would choose.
contract Treasury {
    address public owner = msg.sender;
    address public operator = msg.sender;
    bool public isPublic;
    uint256 public tipPercent;
    mapping(address => uint256) public credit;
    mapping(address => bool) public givesAway;

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }

    function setOperator(address next) external onlyOwner {
        operator = next;
    }

    function setPublic(bool value) external onlyOwner {
        isPublic = value;
    }

    function setTip(uint256 percent) external onlyOwner {
        tipPercent = percent;
    }

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function depositAndChoose(bool away) external payable {
        credit[msg.sender] += msg.value;
        givesAway[msg.sender] = away;
    }

    function withdraw() external {
        pay(msg.sender, msg.sender, credit[msg.sender]);
    }

    function collect(address from, address to) external {
        require(msg.sender == operator || operator == address(0) || isPublic || givesAway[from], "not allowed");
        pay(from, to, credit[from]);
    }

    function refund(address user) external {
        pay(user, msg.sender, credit[user] * tipPercent / 100);
        pay(user, user, credit[user]);
    }

    function pay(address from, address to, uint256 amount) private {
        credit[from] -= amount;
        payable(to).transfer(amount);
    }
}

/// Sound once it is initialised.
contract Pot {
    address public owner;

    function initialize(address first) external {
        require(owner == address(0), "initialised");
        owner = first;
    }

    function fund() external payable {}

    function drain() external {
        require(msg.sender == owner, "not the owner");
        payable(msg.sender).transfer(address(this).balance);
    }

    mapping(address => uint256) public credit;

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

/// Holds nothing, and calls anything for anyone.
contract Relay {
    function forward(address target, bytes calldata data) external {
        (bool ok,) = target.call(data);
        require(ok, "failed");
    }
}

contract Airdrop {
    address private immutable owner = msg.sender;
    mapping(address => bool) public claimed;

    function fund() external payable {
        require(msg.sender == owner, "not the owner");
    }

    function claim(address payable to) external {
        require(!claimed[msg.sender], "claimed");
        claimed[msg.sender] = true;
        to.transfer(1 ether);
    }

    function close() external {
        require(msg.sender == owner, "not the owner");
        payable(owner).transfer(address(this).balance);
    }
}

contract Riddle {
    mapping(bytes32 => uint256) public prize;

    mapping(address => bytes32) private digestOf;

    function lock(bytes32 digest) external payable {
        require(prize[digest] == 0, "taken");
        prize[digest] = msg.value;
        digestOf[msg.sender] = digest;
    }

    function cancel() external {
        uint256 amount = prize[digestOf[msg.sender]];
        delete prize[digestOf[msg.sender]];
        payable(msg.sender).transfer(amount);
    }

    function open(uint256 secret) external {
        uint256 amount = prize[keccak256(abi.encode(secret))];
        delete prize[keccak256(abi.encode(secret))];
        payable(msg.sender).transfer(amount);
    }
}

/// Its first depositor can inflate the price of a share.
contract SharePool {
    IERC20 public immutable token;
    uint256 public total;
    mapping(address => uint256) public shares;

    constructor(IERC20 token_) {
        token = token_;
    }

    function join(uint256 amount) external {
        uint256 minted = total == 0 ? amount : amount * total / token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += minted;
        total += minted;
    }

    function leave() external {
        uint256 amount = shares[msg.sender] * token.balanceOf(address(this)) / total;
        total -= shares[msg.sender];
        shares[msg.sender] = 0;
        token.transfer(msg.sender, amount);
    }
}

/// Only members can pay in, and any of them can re-enter.
contract Club {
    address private immutable owner = msg.sender;
    mapping(address => bool) public isMember;
    mapping(address => uint256) public credit;

    function admit(address member) external {
        require(msg.sender == owner, "not the owner");
        isMember[member] = true;
    }

    function deposit() external payable {
        require(isMember[msg.sender], "not a member");
        credit[msg.sender] += msg.value;
    }

    function withdraw() external {
        (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
        require(ok, "unpaid");
        credit[msg.sender] = 0;
    }
}
