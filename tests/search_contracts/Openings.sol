// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external;
}

interface IRegistry {
    function getInterfaceImplementer(address account, bytes32 name) external view returns (address);
}

interface IRecipient {
    function tokensReceived(address, address, address, uint256, bytes calldata, bytes calldata) external;
}

abstract contract Book {
    mapping(address => uint256) public held;

    function leave() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Bundler is Book {
    function join() external payable {
        held[msg.sender] += msg.value;
    }

    function bundle(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; ++i) {
            (bool ok,) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }
}

contract Proxied is Book {
    mapping(address => address) private agent;

    function join() external payable {
        held[msg.sender] += msg.value;
    }

    function order(address from, address payable to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(from, to, amount)), v, r, s) == agent[from]);
        held[from] -= amount;
        to.transfer(amount);
    }
}

contract Pawnshop {
    IToken private immutable token;
    address private immutable owner = msg.sender;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;

    constructor(IToken token_) {
        token = token_;
    }

    function stock() external payable {
        require(msg.sender == owner);
    }

    function close() external {
        require(msg.sender == owner);
        payable(owner).transfer(address(this).balance);
    }

    function pledge(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        pledged[msg.sender] += amount;
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= pledged[msg.sender] / 3);
        payable(msg.sender).transfer(amount);
    }

    function seize(address borrower) external {
        require(debt[borrower] > 0 && debt[borrower] == pledged[borrower] / 3);
        token.transfer(msg.sender, pledged[borrower]);
        (pledged[borrower], debt[borrower]) = (0, 0);
    }
}

abstract contract PermitBox {
    IToken internal immutable token;
    mapping(address => uint256) public held;

    constructor(IToken token_) {
        token = token_;
    }

    function put(uint256 amount, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external {
        token.permit(msg.sender, address(this), amount, deadline, v, r, s);
        token.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }
}

contract Forgetful is PermitBox {
    constructor(IToken token_) PermitBox(token_) {}

    function take() external {
        token.transfer(msg.sender, held[msg.sender]);
    }
}

contract SoundBox is PermitBox {
    constructor(IToken token_) PermitBox(token_) {}

    function take() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        token.transfer(msg.sender, amount);
    }
}

contract Hooked {
    IRegistry private constant REGISTRY = IRegistry(0x1820a4B7618BdE71Dce8cdc73aAB6C95905faD24);
    mapping(address => uint256) public held;

    function join() external payable {
        held[msg.sender] += msg.value;
    }

    function leave() external {
        uint256 amount = held[msg.sender];
        address hook = REGISTRY.getInterfaceImplementer(msg.sender, keccak256("ERC777TokensRecipient"));
        if (hook != address(0)) IRecipient(hook).tokensReceived(hook, hook, hook, amount, "", "");
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Numbered {
    mapping(address => mapping(uint256 => uint256)) private boxes;
    uint256 private count;

    function rent() external payable {
        boxes[msg.sender][++count] = msg.value;
    }

    function open(uint256 id) external {
        require(boxes[msg.sender][id] > 0);
        payable(msg.sender).transfer(boxes[msg.sender][id]);
    }
}

contract Hired {
    IToken private immutable token;
    mapping(address => uint256) public held;

    constructor(IToken token_) {
        token = token_;
    }

    function hire(uint256 fee) external {
        token.transferFrom(msg.sender, address(this), fee);
        held[msg.sender] += fee;
    }

    function refund() external {
        token.transfer(msg.sender, held[msg.sender]);
    }
}
