// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// An attacker's own contract. It makes the calls that its operator asks for, and can be told how to
/// react when another contract calls it. It has no powers that any contract lacks.
contract Attacker {
    struct Reaction {
        address target;
        uint256 value;
        bytes data;
    }

    /// Set to 1 in the storage of any contract that runs this code through `delegatecall`.
    bytes32 public constant HIJACKED_SLOT = keccak256("evmassay.hijacked");

    address private immutable operator = msg.sender;
    address private immutable self = address(this);

    bool private rejecting;
    uint248 private reactionsLeft;
    Reaction[] private reactions;
    bool private betting;
    bool private answering;
    uint256 private answer;
    mapping(bytes4 => uint256) private answers;
    uint256 private drawn;

    constructor() payable {}

    modifier onlyOperator() {
        require(msg.sender == operator, "not the operator");
        _;
    }

    /// Calls `target`, and returns or reverts exactly as it does.
    function act(address target, uint256 value, bytes calldata data) external onlyOperator {
        (bool ok, bytes memory output) = target.call{value: value}(data);
        assembly {
            if iszero(ok) { revert(add(output, 32), mload(output)) }
            return(add(output, 32), mload(output))
        }
    }

    /// The next `times` calls into this contract make it try each of `calls`.
    function whenCalledBack(uint248 times, Reaction[] calldata calls) external onlyOperator {
        rejecting = false;
        reactionsLeft = times;
        delete reactions;
        for (uint256 i; i < calls.length; i++) {
            reactions.push(calls[i]);
        }
    }

    /// From now on, every payment to this contract and every callback fails.
    function rejectCallbacks() external onlyOperator {
        rejecting = true;
    }

    /// From now on, this is the answer to any question, such as a price.
    function answerWith(uint256 word) external onlyOperator {
        answering = true;
        answer = word;
    }

    /// From now on, this is the answer to one question, such as which token a pool holds.
    function answerTo(bytes4 question, uint256 word) external onlyOperator {
        answers[question] = word;
    }

    /// Tries each of `calls`. If `onlyIfWon`, they are undone unless this contract ends with more ether.
    function placeBet(Reaction[] calldata calls, bool onlyIfWon) external onlyOperator returns (bool kept) {
        betting = true;
        (kept,) = address(this).call(abi.encodeCall(this.playBet, (calls, onlyIfWon)));
        betting = false;
    }

    function playBet(Reaction[] calldata calls, bool onlyIfWon) external {
        require(betting && msg.sender == address(this), "not a bet");
        uint256 held = address(this).balance;
        for (uint256 i; i < calls.length; i++) {
            (bool ok,) = calls[i].target.call{value: calls[i].value}(calls[i].data);
            ok; // A call that fails is passed over.
        }
        require(!onlyIfWon || address(this).balance > held, "lost");
    }

    // What a contract asks of an address that it takes for a token or an upgrade.

    function balanceOf(address) external view returns (uint256) {
        return 1e30 + drawn;
    }

    function decimals() external pure returns (uint8) {
        return 18;
    }

    function proxiableUUID() external pure returns (bytes32) {
        return bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);
    }

    receive() external payable {
        react();
    }

    fallback(bytes calldata) external payable returns (bytes memory) {
        react();
        if (address(this) == self && answers[msg.sig] != 0) return abi.encode(answers[msg.sig]);
        // ERC-721, ERC-1155 and ERC-1363 hooks must answer with their own selector.
        if (msg.sig == 0x150b7a02 || msg.sig == 0xf23a6e61 || msg.sig == 0xbc197c81 || msg.sig == 0x88a7ca5c) {
            return abi.encode(msg.sig);
        }
        if (msg.sig == 0x23e30c8b) return abi.encode(keccak256("ERC3156FlashBorrower.onFlashLoan"));
        // As a token, it shows whatever `transferFrom` has drawn as having arrived.
        if (msg.sig == 0x23b872dd && msg.data.length == 100 && address(this) == self) {
            drawn += uint128(uint256(bytes32(msg.data[68:])));
            return abi.encode(true);
        }
        // A price feed's answer has five words.
        if (answering && address(this) == self) return abi.encode(answer, answer, answer, answer, answer);
        return abi.encode(1);
    }

    function react() private {
        if (address(this) != self) {
            bytes32 slot = HIJACKED_SLOT;
            assembly { sstore(slot, 1) }
            return;
        }
        require(!rejecting);
        // `transfer` and `send` forward too little gas to do anything with.
        if (gasleft() < 30_000 || reactionsLeft == 0) return;
        reactionsLeft--;
        for (uint256 i; i < reactions.length; i++) {
            (bool ok,) = reactions[i].target.call{value: reactions[i].value}(reactions[i].data);
            ok; // A reaction that fails is passed over.
        }
    }
}
