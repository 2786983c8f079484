// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

/// Pays out of a holder's credit to whoever brings her signature for that payee and amount.
contract Cheques is Bank {
    function cash(address holder, address payee, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(payee, amount));
        require(ecrecover(digest, v, r, s) == holder, "not her signature");
        spend(digest);
        credit[holder] -= amount;
        pay(payee, amount);
    }

    function spend(bytes32 digest) internal virtual {}
}

contract OneTimeCheques is Cheques {
    mapping(bytes32 => bool) private spent;

    function spend(bytes32 digest) internal override {
        require(!spent[digest], "spent");
        spent[digest] = true;
    }
}

/// The signature names no payee, so it pays whoever shows it first.
contract BearerCheques is Bank {
    mapping(address => bool) private spent;

    function cash(address holder, uint256 amount, bytes calldata signature) external {
        (bytes32 r, bytes32 s) = abi.decode(signature, (bytes32, bytes32));
        require(ecrecover(keccak256(abi.encode(amount)), uint8(signature[64]), r, s) == holder, "not hers");
        spend(holder);
        credit[holder] -= amount;
        pay(msg.sender, amount);
    }

    function spend(address holder) internal virtual {
        require(!spent[holder], "spent");
        spent[holder] = true;
    }
}

contract ReusableBearerCheques is BearerCheques {
    function spend(address) internal override {}
}

/// Pays for a secret, but only to one who has committed to it in an earlier block.
contract CommitReveal {
    bytes32 private hash;
    mapping(bytes32 => uint256) internal committed;

    function lock(bytes32 hash_) external payable {
        require(hash == 0, "taken");
        hash = hash_;
    }

    function commit(bytes32 commitment) external {
        committed[commitment] = clock();
    }

    function claim(uint256 secret) external {
        uint256 when = committed[keccak256(abi.encode(msg.sender, secret))];
        require(keccak256(abi.encode(secret)) == hash && when != 0 && isLater(when), "too soon or wrong");
        pay(msg.sender, address(this).balance);
    }

    function clock() internal view virtual returns (uint256) {
        return block.timestamp;
    }

    function isLater(uint256 when) internal view virtual returns (bool) {
        return clock() > when;
    }
}

contract BlockCommitReveal is CommitReveal {
    function clock() internal view override returns (uint256) {
        return block.number;
    }
}

contract HastyCommitReveal is CommitReveal {
    function isLater(uint256) internal pure override returns (bool) {
        return true;
    }
}

contract OriginWallet is Owned {
    constructor() payable {}

    function payOut(address to) external {
        require(caller() == owner, "not the owner");
        pay(to, address(this).balance);
    }

    function caller() internal view virtual returns (address) {
        return tx.origin;
    }
}

contract SenderWallet is OriginWallet {
    constructor() payable {}

    function caller() internal view override returns (address) {
        return msg.sender;
    }
}

/// Checks the allowance, and never lowers it.
contract ForgetfulCoin is Coin {
    function transferFrom(address from, address to, uint256 amount) external override returns (bool) {
        require(allowance[from][msg.sender] >= amount, "not allowed");
        return move(from, to, amount);
    }
}

/// Sound: a payer grants so much a day.
contract Salaries is Bank {
    mapping(address => mapping(address => uint256)) private daily;
    mapping(address => mapping(address => uint256)) private paidUntil;

    function hire(address worker, uint256 amount) external {
        daily[msg.sender][worker] = amount;
        paidUntil[msg.sender][worker] = block.timestamp;
    }

    function collect(address payer, uint256 due) external {
        require(due <= daily[payer][msg.sender], "more than a day's pay");
        if (block.timestamp < paidUntil[payer][msg.sender] + 1 days) return;
        paidUntil[payer][msg.sender] += 1 days;
        credit[payer] -= due;
        pay(msg.sender, due);
    }
}
