// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function balanceOf(address holder) external view returns (uint256);
}

interface Collection {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

interface Farm {
    function stake(uint256 amount) external;
    function unstake(uint256 amount) external;
    function balanceOf(address account) external view returns (uint256);
}

contract SoundFarmer {
    Token immutable token;
    Farm immutable farm;
    uint256 total;
    mapping(address => uint256) public shares;

    constructor(Token token_, Farm farm_) { (token, farm) = (token_, farm_); }

    function put(uint256 amount) external {
        uint256 minted = amount * (total + 1e6) / (farm.balanceOf(address(this)) + 1);
        require(minted > 0 && token.transferFrom(msg.sender, address(this), amount));
        token.approve(address(farm), amount);
        farm.stake(amount);
        total += minted;
        shares[msg.sender] += minted;
    }

    function take(uint256 part) external {
        uint256 amount = part * (farm.balanceOf(address(this)) + 1) / (total + 1e6);
        burn(part);
        farm.unstake(amount);
        require(token.transfer(msg.sender, amount));
    }

    function burn(uint256 part) internal virtual {
        shares[msg.sender] -= part;
        total -= part;
    }
}

contract LeakyFarmer is SoundFarmer {
    constructor(Token token_, Farm farm_) SoundFarmer(token_, farm_) {}

    function burn(uint256 part) internal view override { require(part <= shares[msg.sender]); }
}

contract Window {
    mapping(address => uint256) public held;
    mapping(address => uint256) asked;

    function put() external payable { held[msg.sender] += msg.value; }
    function ask() external { require(held[msg.sender] > 0); asked[msg.sender] = block.timestamp; }

    function take() external {
        uint256 opens = asked[msg.sender] + 1_234_567;
        require(asked[msg.sender] > 0 && block.timestamp >= opens && block.timestamp < opens + 20_011);
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Pawnshop {
    Collection immutable collection;
    mapping(uint256 => address) public pledger;

    constructor(Collection collection_) { collection = collection_; }

    function pledge(uint256 id) external {
        require(collection.ownerOf(id) == msg.sender);
        collection.transferFrom(msg.sender, address(this), id);
        pledger[id] = msg.sender;
    }
}

contract OneStepLender {
    Token immutable pledgeToken;
    Token immutable loanToken;

    constructor(Token pledgeToken_, Token loanToken_) { (pledgeToken, loanToken) = (pledgeToken_, loanToken_); }

    function borrow(uint256 pledged, uint256 amount) external {
        require(amount > 0 && amount <= pledged);
        require(pledgeToken.transferFrom(msg.sender, address(this), pledged) && loanToken.transfer(msg.sender, amount));
    }
}

contract Pooled {
    address immutable owner = msg.sender;
    uint256 assets;
    uint256 total;
    mapping(address => uint256) public shares;

    function report() external payable { require(msg.sender == owner); assets += msg.value; }

    function put() external payable {
        uint256 minted = msg.value * (total + 1e6) / (assets + 1);
        (assets, total) = (assets + msg.value, total + minted);
        shares[msg.sender] += minted;
    }
}

contract Triple {
    Token[3] public tokens;

    constructor(Token[3] memory given) {
        require(given[0] != given[1] && given[1] != given[2] && given[0] != given[2]);
        tokens = given;
    }

    function put(uint256 which, uint256 amount) external { tokens[which].transferFrom(msg.sender, address(this), amount); }
}

contract Notebook {
    uint256 public entries;
    function note() external { entries++; }
}

contract Noting {
    Notebook notebook = Notebook(address(uint160(0xB00C)));
    bool isSealed;

    function use(Notebook next) external { require(!isSealed); notebook = next; }
    function close() external { isSealed = true; }
    function put() external payable { notebook.note(); }
}

contract Club {
    mapping(address => uint256) public shares;

    constructor(address[] memory members, uint256[] memory parts) {
        for (uint256 i; i < members.length; i++) shares[members[i]] = parts[i];
    }

    function resign() external { shares[msg.sender] = 0; }
}

contract SoundPayouts {
    mapping(address => uint256) public credit;

    function fund(uint128[] calldata amounts) external payable {
        uint128 sum;
        for (uint256 i; i < amounts.length; i++) {
            sum = plus(sum, amounts[i]);
            credit[msg.sender] += amounts[i];
        }
        require(sum == msg.value);
    }

    function take(uint256 amount) external {
        credit[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function plus(uint128 a, uint128 b) internal pure virtual returns (uint128) { return a + b; }
}

contract WrappingPayouts is SoundPayouts {
    function plus(uint128 a, uint128 b) internal pure override returns (uint128) { unchecked { return a + b; } }
}

contract SoundCheques {
    struct Cheque { address payer; address payee; uint256 amount; uint256 nonce; }

    mapping(address => uint256) public credit;
    mapping(address => uint256) nonces;

    function put() external payable { credit[msg.sender] += msg.value; }

    function take(uint256 amount) external {
        credit[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }

    function cash(Cheque calldata cheque, uint8 v, bytes32 r, bytes32 s) external {
        require(cheque.payer != address(0) && cheque.nonce == nonces[cheque.payer]);
        require(ecrecover(keccak256(abi.encode(address(this), cheque)), v, r, s) == cheque.payer);
        spend(cheque.payer);
        credit[cheque.payer] -= cheque.amount;
        credit[cheque.payee] += cheque.amount;
    }

    function spend(address payer) internal virtual { nonces[payer]++; }
}

contract ReusedCheques is SoundCheques {
    function spend(address) internal override {}
}
