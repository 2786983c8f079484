// SPDX-License-Identifier: Apache-2.0
// Model-written. Each flaw stands beside a sound design that looks like it.
pragma solidity ^0.8.20;

import {Token} from "./Markets.sol";

contract Purse {
    Token immutable token;
    mapping(address => uint256) public credit;

    constructor(Token token_) {
        token = token_;
    }

    function put(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
    }

    function take() external virtual {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        token.transfer(msg.sender, amount);
    }
}

contract HastyPurse is Purse {
    constructor(Token token_) Purse(token_) {}

    function take() external override {
        token.transfer(msg.sender, credit[msg.sender]);
        credit[msg.sender] = 0;
    }
}

contract Ration {
    mapping(address => uint256) public drawn;

    constructor() payable {}

    function draw() external virtual {
        require(drawn[msg.sender] == 0);
        pay();
        drawn[msg.sender] = 1;
    }

    function pay() internal {
        (bool ok,) = msg.sender.call{value: 1 ether}("");
        require(ok);
    }
}

contract EndlessRation is Ration {
    constructor() payable {}

    function draw() external override {
        pay();
    }
}

contract Reserve {
    Token public immutable token;
    bool public lending;

    constructor(Token token_) {
        token = token_;
    }

    function lend(uint256 amount) external {
        uint256 held = token.balanceOf(address(this));
        token.transfer(msg.sender, amount);
        lending = true;
        (bool ok,) = msg.sender.call(abi.encodeWithSignature("onLoan()"));
        lending = false;
        require(ok && token.balanceOf(address(this)) >= held);
    }
}

contract Shop {
    Reserve immutable reserve;
    Token immutable goods;

    constructor(Reserve reserve_, Token goods_) {
        reserve = reserve_;
        goods = goods_;
    }

    function buy(uint256 amount) external {
        reserve.token().transferFrom(msg.sender, address(this), amount);
        goods.transfer(msg.sender, bought(amount));
    }

    function bought(uint256 amount) internal view virtual returns (uint256) {
        return amount * 1_000e18 / reserve.token().balanceOf(address(reserve));
    }
}

/// It offers the reserve's borrowers a better price on purpose.
contract PartnerShop is Shop {
    constructor(Reserve reserve_, Token goods_) Shop(reserve_, goods_) {}

    function bought(uint256 amount) internal view override returns (uint256) {
        return reserve.lending() ? 2 * amount : amount;
    }
}

contract Pot {
    address public winner;
    mapping(address => uint256) public paid;

    function enter() external payable {
        require(msg.value == 1 ether && address(this).balance <= 5 ether);
        paid[msg.sender] += msg.value;
        if (address(this).balance == 5 ether) winner = msg.sender;
    }

    function collect() external {
        require(msg.sender == winner);
        payable(msg.sender).transfer(address(this).balance);
    }
}

/// Forced ether only fills it sooner.
contract CappedPot {
    mapping(address => uint256) public paid;

    function enter() external payable {
        require(msg.value == 1 ether && address(this).balance <= 5 ether);
        paid[msg.sender] += msg.value;
    }

    function collect() external {
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Scrip {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function buy() external payable {
        totalSupply += msg.value;
        balanceOf[msg.sender] += msg.value;
    }

    function approve(address spender, uint256 amount) external {
        allowance[msg.sender][spender] = amount;
    }

    function transfer(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function transferFrom(address from, address to, uint256 amount) external virtual {
        allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
}

contract LooseScrip is Scrip {
    function transferFrom(address from, address to, uint256 amount) external override {
        allowance[from][msg.sender] -= amount;
        require(balanceOf[from] >= amount);
        balanceOf[to] += amount;
    }
}

contract Jar {
    mapping(address => uint256) public saved;

    function save() external payable {
        saved[msg.sender] += msg.value;
    }

    function leave() external {
        uint256 amount = saved[msg.sender];
        saved[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function sweep() external {
        payable(msg.sender).transfer(address(this).balance);
    }
}
